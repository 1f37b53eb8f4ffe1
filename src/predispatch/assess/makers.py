"""Other plans that create a missing file and may come first, though they are no earlier plan of the same series."""

import posixpath
import re
from collections.abc import Callable, Iterator

from predispatch.assess.shelf import Shelf
from predispatch.core.errors import InputError
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.packet.model import Packet

_PARENT = lazy(r"\W*+(?:parent(?: plan| design| spec)?|prerequisites?|depends on|builds on)[* ]*+:", re.I)
_WORD = lazy(r"[\w./-]+")
_NEW = lazy(r"\W*+(?:create|new)\b(?: files?)?[*: `]++", re.I)
_MARKED_NEW = lazy(r"\bNEW\b|\((?i:new)\)|# (?i:new)\b|^#++ (?:[\d.]++ )?New (?:files|package|module)")
_DRAWN = lazy(r"([│├└─|`\s-]*+)([\w.][\w./-]*+)")
_SPEC = lazy(r"\.kiro/specs/[^/\d][^/]*+/tasks\.md$")


def parent_maker(shelf: Shelf, source: str, path: str) -> Excerpt | None:
    """In a plan or design that `source` names as its parent or prerequisite."""
    # The documents beside a `tasks.md` tell of its own work, which nothing else will do first.
    own = source.removesuffix("tasks.md") if source.endswith("/tasks.md") else source
    said = (line for line in _lines(shelf, source) if _PARENT.match(line))
    names = (word.rstrip(".") for line in said for word in _WORD.findall(line))
    for name in (each for each in names if each.endswith(".md")):
        for other in map(posixpath.normpath, (name, posixpath.join(posixpath.dirname(source), name))):
            if other.startswith((own, "/", "../")):
                continue
            lines = _lines(shelf, other)
            if number := next((number for number, made in _new_files(lines) if made == path), None):
                return Excerpt(other, number, lines[number - 1])
    return None


def spec_maker(shelf: Shelf, source: str, path: str, is_finished: Callable[[Packet], bool]) -> Excerpt | None:
    """An unfinished task of another Kiro spec, such as "Create ShareMenu component" for `ShareMenu.jsx`.

    For an OpenSpec change, a task of another change.
    """
    if not _SPEC.search(source):
        return _change_maker(shelf, source, path)
    stem, extension = map(re.escape, posixpath.splitext(posixpath.basename(path)))
    creates = re.compile(
        rf"\s*+- \[.\]\*? [\d. ]*+Create (?:the |a )?(?:new )?`?"
        rf"(?:{re.escape(path)}(?![\w.])|{stem}(?:{extension})?`? (?:component|class|module|hook|service|page)\b)"
    )
    for other in shelf.candidates(posixpath.dirname(posixpath.dirname(source))):
        for number, line in enumerate(_lines(shelf, other) if other != source and _SPEC.search(other) else (), 1):
            if creates.match(line) and (plan := shelf.plan_if_sound(other)):
                title = line[line.index("Create") :].strip()
                if any(title in each.text and not is_finished(each) for each in plan.packets):
                    return Excerpt(other, number, line)
    return None


def _change_maker(shelf: Shelf, source: str, path: str) -> Excerpt | None:
    """A task of another OpenSpec change, archived or not."""
    root, changes, _ = source.partition("openspec/changes/")
    if not changes:
        return None
    creates = re.compile(rf"\s*+- \[.\] [\d. ]*+Create `{re.escape(path)}`")
    for other in shelf.candidates(f"{root}openspec/changes"):
        if other.endswith("/tasks.md") and not source.startswith(other.removesuffix("tasks.md")):
            for number, line in enumerate(_lines(shelf, other), 1):
                if creates.match(line):
                    return Excerpt(other, number, line)
    return None


def _new_files(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Those that a line says to create, and those of a drawn tree that a note or the heading calls new."""
    fenced, all_new = False, False
    above: list[tuple[int, str, bool]] = []  # the folders over an entry: indent, path, and whether it is new
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("```"):
            fenced, above = not fenced, []
        elif not fenced and line.startswith("#"):
            all_new = _MARKED_NEW.search(line) is not None
        elif not fenced:
            if (lead := _NEW.match(line)) and (word := _WORD.match(line, lead.end())):
                yield number, word[0].rstrip(".")
        elif entry := _DRAWN.match(line):
            while above and above[-1][0] >= len(entry[1]):
                above.pop()
            _, folder, new = above[-1] if above else (0, "", all_new)
            path, new = posixpath.join(folder, entry[2]), new or _MARKED_NEW.search(line) is not None
            if path.endswith("/"):
                above.append((len(entry[1]), path, new))
            elif new:
                yield number, path


def _lines(shelf: Shelf, path: str) -> list[str]:
    try:
        return shelf.source(path).text.split("\n")
    except InputError:
        return []
