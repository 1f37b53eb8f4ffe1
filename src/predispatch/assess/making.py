"""The line on which a document makes a file or a name. One that only uses it may be repeating a mistake."""

import posixpath
import re
from collections.abc import Iterator
from itertools import chain

from predispatch.core.patterns import lazy

_OWNER_LINES = 40
_TYPE = lazy(r"\s*+(?:(?:export|pub|default|abstract) ){0,3}(?:class|interface|struct|enum|type|trait|impl)\b")
_CONSTRUCTOR = lazy(r"\b(?:__init__|constructor|new)\($")
_MARKED_NEW = lazy(r"\bNEW\b|\((?i:new)\)|# (?i:new)\b|^#++ (?:[\d.]++ )?New (?:files|package|module)")
_GAPS = lazy(r"\b(?:wave 0|new (?:test )?files|new tests|(?:files|tests) to (?:be )?(?:creat|writ|add))", re.I)
_UNWRITTEN = lazy(r"\bNEW\b|\bW0\b|(?i:\bwave 0\b|\(new\)|\bto be (?:created|written)\b|\| ?(?:no|❌) ?\|\s*+$)")
_DRAWN = lazy(r"([│├└─|`\s-]*+)([\w.][\w./-]*+)")
_CREATES_THING = lazy(
    r"reate (?<=\b[Cc]reate )(?:the |a )?(?:new )?`?([\w. -]{1,80}?)`? (?i:component|class|module|hook|service|page)\b"
    r"(?! (?:component|class|module)\b)"
)
_MAKES = lazy(r"\b(?:creat|add|implement|defin|introduc|expos|export|install|writ|build)(?:e|e?s|ed)?\b|\bnew\b", re.I)
# After one of these comes where a thing is made, or from what.
_ELSEWHERE = lazy(r"\b(?:to|in|into|on|from|of|for|via|by|that|when|if|tests?|us(?:es?|ing)|call\w{0,3})\b|[.;] ", re.I)
_RENAMES = lazy(r"\brenam\w++ \S++ (?:\w++ )?(?:to|→|->) \W{0,3}$", re.I)
_DEFINES = lazy(
    r"(?:\b(?:def|class|function|fn|func|type|interface|struct|enum|trait)|\bfunc \([^()]{1,80}\)"
    r"|^(?:export |pub )?(?:const|let|var|static)|^\s*+(?:async|public|private|protected|static|readonly|get)) $"
    r"|\bself\.$|^$"
)
_OPENS = lazy(r"\b(?:class|interface|struct|enum|type|def|fn|func|function|impl|const \(|scripts|tasks|dependencies)")


def may_name(text: str, path: str) -> bool:
    """With its folder, or alone in a text that names the folder too."""
    folder, _, name = "/".join(path.split("/")[-2:]).rpartition("/")
    return f"{folder}/{name}" in text or ((f"`{name}" if folder else name) in text and folder in text)


def makes_file(text: str, path: str) -> int | None:
    """By drawing it as new, or by making a thing of its name: "Create ShareMenu component" for `ShareMenu.jsx`."""
    name = posixpath.basename(path)
    drawn = (number for number, made in _drawn_as_new(text) if is_same_file(made, path)) if name in text else ()
    things = (each for each in _CREATES_THING.finditer(text) if _letters(each[1]) in _forms(name))
    return next(chain(drawn, (text.count("\n", 0, each.start()) + 1 for each in things)), None)


def _forms(name: str) -> tuple[str, str]:
    return _letters(name), _letters(posixpath.splitext(name)[0])


def _letters(name: str) -> str:
    return re.sub(r"[ _-]", "", name).lower()


def draws_folder(text: str, folder: str) -> int | None:
    return next((at for at, made in _drawn_as_new(text) if is_same_file(posixpath.dirname(made), folder)), None)


def ticks_folder(text: str, folder: str) -> int | None:
    """A ticked task that creates a folder at the root, or something in it."""
    made = re.compile(rf"\s*+[-*] \[[xX]\] .{{0,60}}?\bCreate .{{0,200}}?(?<![\w./-]){re.escape(folder)}/")
    return next((number for number, line in enumerate(text.split("\n"), 1) if made.match(line)), None)


def listed_to_write(lines: list[str], name: str) -> int | None:
    """A line that has a file or a test, and that a mark or its heading shows to be work still to do."""
    whole_name, under_gaps, fenced = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-])"), False, False
    for number, line in enumerate(lines if name else (), 1):
        fenced ^= line.lstrip().startswith("```")
        if line.startswith("#") and not fenced:
            under_gaps = _GAPS.search(line) is not None
        elif name in line and whole_name.search(line) and (under_gaps or _UNWRITTEN.search(line)):
            return number
    return None


def lists_as_created(text: str, path: str) -> int | None:
    """In the record of a plan that was carried out."""
    label = ""
    for number, line in enumerate(text.split("\n") if path in text else (), 1):
        label = line if line.endswith(":") or line.startswith("#") else label
        if path in line and "created" in f"{label} {line.partition(path)[0]}".lower():
            return number
    return None


def is_same_file(made: str, wanted: str) -> bool:
    """A plan may write only the end of a path, and an import leaves out the extension or the index."""
    module = posixpath.splitext(made)[0]
    forms = (made, module, module.removesuffix("/index").removesuffix("/__init__"))
    return any(f"/{each}".endswith(f"/{wanted}") for each in forms)


def makes_name(lines: list[str], name: str) -> Iterator[int]:
    """By defining it in code, or by a verb such as "add" that has it for an object."""
    pattern, fenced = re.compile(rf"(?<![\w/-]){re.escape(name)}(?![\w/-])"), False
    for at, line in enumerate(lines):
        if "```" in line:
            fenced ^= line.lstrip().startswith("```")
        elif name in line and (found := pattern.search(line[:1000])):
            before, after = line[: found.start()], line[found.end() :]
            # In prose, `state` or `model` may be a plain word.
            is_code = before.count("`") % 2 == 1 or not name.removeprefix(name[0]).islower() or "_" in name
            if _defines(lines, at, before, after) if fenced else is_code and _is_object(before):
                yield at + 1


def owning_text(lines: list[str], number: int) -> str:
    """Where the owner of what a line defines is named: in the type or parameter list around it, or else just above."""
    depth = _indent(lines[number - 1])
    for line in reversed(lines[max(0, number - 400) : number - 1]):
        if not depth or line.lstrip().startswith("```"):
            break
        if line.strip() and _indent(line) < depth:
            depth = _indent(line)
            if _TYPE.match(line) or (line.endswith("(") and not _CONSTRUCTOR.search(line)):
                return line
    return "\n".join(lines[max(0, number - _OWNER_LINES) : number])


def _is_object(before: str) -> bool:
    verbs = list(_MAKES.finditer(before))
    denied = verbs and before[: verbs[-1].start()].lower().rstrip("*_ ").endswith(("not", "n't", "never", "no"))
    changed = _RENAMES.search(before) or "signature" in before.lower()
    return bool(changed or (verbs and not denied and not _ELSEWHERE.search(before, verbs[-1].end())))


def _defines(lines: list[str], at: int, before: str, after: str) -> bool:
    if _DEFINES.search(before):
        return before.endswith(" ") or after.startswith((" = ", ":"))
    if before.strip(" \t\"'"):
        return False
    # A field, a method, a parameter or a script, unless it is only an argument or a key of some value.
    depth = _indent(lines[at])
    above = next(
        (line for line in reversed(lines[max(0, at - 200) : at]) if line.strip() and _indent(line) < depth), ""
    )
    opener = _OPENS.search(above)
    return opener is not None and (above.rstrip().endswith("(") or not opener[0].startswith(("def", "f")))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _drawn_as_new(text: str) -> Iterator[tuple[int, str]]:
    """The files of a drawn tree that a note or the heading calls new."""
    fenced, all_new = False, False
    above: list[tuple[int, str, bool]] = []  # the folders over an entry: indent, path, and whether it is new
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("```"):
            fenced, above = not fenced, []
        elif not fenced and line.startswith("#"):
            all_new = _MARKED_NEW.search(line) is not None
        elif fenced and (entry := _DRAWN.match(line)):
            while above and above[-1][0] >= len(entry[1]):
                above.pop()
            _, folder, new = above[-1] if above else (0, "", all_new)
            path, new = posixpath.join(folder, entry[2]), new or _MARKED_NEW.search(line) is not None
            if path.endswith("/"):
                above.append((len(entry[1]), path, new))
            elif new:
                yield number, path
