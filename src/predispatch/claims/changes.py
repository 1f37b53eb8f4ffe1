"""The changes that a packet promises: in its lists, its sentences, its code blocks and its commands."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.claims.file_names import has_file_name, language_family
from predispatch.claims.mentions import Mention
from predispatch.claims.path_tokens import parse_token
from predispatch.core.change import Action, Change, Role, Snippet
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.text import clip, encoding_of
from predispatch.ground.globs import is_glob
from predispatch.ground.tree import Kind

if TYPE_CHECKING:
    from predispatch.claims.reading import Reading

_COMMAND = lazy(
    r"(?:^|&&|;)\s*+(?:\$ )?(?:git )?(mv|rm|mkdir|touch|cp)\s++([^&;|#<>]++)|(?<![\d&=-])>>?\s*+([\w./-]++)"
)
_MOVES = lazy(r"mv\s")


def find_changes(reading: "Reading") -> tuple[Change, ...]:
    changes = [*_planted(reading), *_from_mentions(reading), *_from_commands(reading)]
    shown: dict[str, list[Snippet]] = {}
    for snippet in reading.snippets:
        if snippet.path and snippet.role is Role.NEW:
            shown.setdefault(snippet.path, []).append(snippet)
    named = {change.path for change in changes}
    for path, snippets in shown.items():
        if path not in named:
            changes.append(_change(reading, Action.WRITE, path, snippets[0].line, snippets[0].text, certain=False))
    # One change of each kind for a path is enough, and the first that leaves the file in place gets its code.
    unique: dict[tuple[Action, str], Change] = {}
    for change in changes:
        known = unique.get((change.action, change.path))
        if known is None:
            code = () if change.action is Action.DELETE else tuple(shown.pop(change.path, ()))
            unique[change.action, change.path] = replace(change, snippets=change.snippets + code)
        elif change.certain and not known.certain:
            unique[change.action, change.path] = replace(change, snippets=known.snippets)
    # A task may move a file away and create another in its place, and list the two in either order.
    cleared = {each.origin or (each.action is Action.DELETE and each.certain and each.path) for each in unique.values()}
    return tuple(sorted(unique.values(), key=lambda each: each.action is Action.CREATE and each.path in cleared))


def stated_changes(reading: "Reading") -> Sequence[Change]:
    """Enough to tell which files it surely makes. Code blocks add none but by `mv`, and are costly to read."""
    if any(_MOVES.search(block.text) for block in reading.blocks):
        return reading.changes
    return [*_planted(reading), *_from_mentions(reading)]


def _change(
    reading: "Reading", action: Action, path: str, line: int, quote: str, *, certain: bool = True, folder: bool = False
) -> Change:
    packet = reading.packet
    return Change(
        action, path, packet.key, packet.source, line, clip(quote.partition("\n")[0]), folder=folder, certain=certain
    )


def _planted(reading: "Reading") -> Iterator[Change]:
    if reading.shared:
        return
    packet = reading.packet
    for path, data in packet.supplied.items():
        stored = posixpath.join(posixpath.dirname(packet.source), "supplied", packet.id, path)
        codec = encoding_of(data)
        text = data.decode(codec, "replace") if codec else ""
        snippet = Snippet(text, posixpath.splitext(path)[1][1:], stored, 1, Role.NEW, path)
        yield Change(Action.WRITE, path, packet.key, stored, 1, clip(text.partition("\n")[0]), snippets=(snippet,))
    for path in packet.deletable_paths:
        if not is_glob(path):
            yield _change(reading, Action.DELETE, path.rstrip("/"), packet.line, f"deletable_paths: {path}")


def _from_mentions(reading: "Reading") -> Iterator[Change]:
    origins: list[Mention] = []
    for mention in reading.mentions:
        stance = mention.stance
        if not stance.action or mention.place.others or mention.place.kind is Kind.OUTSIDE or is_glob(mention.path):
            continue
        certain = stance.intent is not Intent.HEDGED and (stance.listed or stance.action is not Action.WRITE)
        if stance.action is Action.CREATE:
            certain = stance.intent is Intent.CREATED and (mention.surely_creates or reading.packet.native)
        change = _change(
            reading,
            stance.action,
            mention.path,
            mention.line,
            mention.sentence.quote,
            certain=certain,
            folder=mention.folder,
        )
        if stance.action is Action.DELETE and (not certain or _only_a_part(mention, reading.mentions)):
            yield replace(change, action=Action.EDIT)
        elif stance.action is not Action.MOVE:
            yield change
        elif stance.intent is not Intent.CREATED:
            origins = [*(each for each in origins if each.sentence is mention.sentence), mention]
        else:
            yield from (_moved(change, each.path, each.folder, mention.token.text) for each in origins)
            yield from () if origins else (replace(change, action=Action.WRITE),)
            origins = []


def _only_a_part(deleted: Mention, mentions: Sequence[Mention]) -> bool:
    """`Delete: path:10-20`, or a file that the packet also edits, loses some lines rather than all."""
    edited = (each for each in mentions if each.stance.action is Action.EDIT and each.stance.listed)
    return bool(deleted.token.lines or deleted.token.name) or (
        not deleted.stance.listed and any(each.path == deleted.path for each in edited)
    )


def _moved(change: Change, origin: str, from_folder: bool, written: str) -> Change:
    path = change.path
    if change.folder and not from_folder:
        path = posixpath.join(path, posixpath.basename(origin))
    elif "/" not in written:  # a new name, in the same folder
        path = posixpath.join(posixpath.dirname(origin), written)
    return replace(change, action=Action.MOVE, path=path, origin=origin, folder=from_folder)


def _from_commands(reading: "Reading") -> Iterator[Change]:
    lines = [
        (each.line_at(span.start), span.text)
        for each in reading.sentences
        for span in each.spans
        if " " in span.text and span.text.startswith(("git ", "mv ", "mkdir ", "touch ", "cp "))
    ]
    for snippet in reading.snippets:
        if snippet.role is Role.NEW and snippet.path is None and language_family(snippet.language) == "shell":
            lines += enumerate(snippet.text.split("\n"), snippet.line)
    for line, text in lines:
        for command in _COMMAND.finditer(text[:1000]):
            words = [word.strip("\"'") for word in (command[2] or command[3]).split() if not word.startswith("-")]
            paths = [
                token.text
                for word in words
                for token in parse_token(word if has_file_name(word) else word.rstrip("/") + "/")
            ]
            if paths and len(paths) >= len(words) and "--cached" not in text and not any(map(is_glob, paths)):
                yield from _commanded(reading, command[1] or "touch", paths, line, text)


def _commanded(reading: "Reading", program: str, written: list[str], line: int, text: str) -> Iterator[Change]:
    def change(action: Action, name: str, *, new: bool) -> Change | None:
        path = reading.path_of(name.rstrip("/") or "/", new=new)
        folder = not has_file_name(name) and not reading.ground.is_file(path or "")
        return _change(reading, action, path, line, text, certain=False, folder=folder) if path else None

    if program in ("mv", "cp") and (target := change(Action.WRITE, written[-1], new=True)):
        for name in written[:-1]:
            origin = change(Action.MOVE, name, new=False)
            moved = _moved(target, origin.path, origin.folder, "/") if origin else target
            yield moved if program == "mv" else replace(moved, action=Action.WRITE, origin=None)
    elif program == "rm":
        yield from filter(None, (change(Action.DELETE, name, new=True) for name in written))
    elif program in ("mkdir", "touch"):
        names = [name for name in written if program == "mkdir" or has_file_name(name)]
        yield from filter(None, (change(Action.WRITE, name, new=True) for name in names))
