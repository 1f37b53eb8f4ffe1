"""When a file is surely missing, but the worker may get on without it."""

import posixpath

from predispatch.claims import cues
from predispatch.claims.file_names import extension, is_source
from predispatch.claims.mentions import Mention
from predispatch.claims.sentences import plain
from predispatch.core.change import Action, Role
from predispatch.core.patterns import lazy
from predispatch.ground.data.formats import Format, format_of
from predispatch.ground.history import removal
from predispatch.rules.case import Case
from predispatch.rules.paths.likely import Likely
from predispatch.rules.paths.presumption import anchored

_ASIDE = ("reference", "references", "external", "upstream", "scratch", "tmp")
_BACKGROUND = lazy(r"\b(?:references?|related|see also|further reading|background|resources|links|sources)\W*$")
_ORDERS_READING = lazy(r"\b(?:read|reading|study|follow|review|consult)\b")
_WRITES = lazy(r"\b(?:write|create)\b")
_FILE_LINE = lazy(r"file ?:$")


def may_do_no_harm(case: Case, mentions: list[Mention], likely: Likely | None) -> bool:
    if case.packet.native or not mentions:
        return False
    path = mentions[0].path
    if not likely and not anchored(case, path) and (_awaits_code(case, path) or all(map(_is_kept_aside, mentions))):
        return True
    if _is_gone_as_ordered(case, mentions, likely):
        return True
    if not any(each.stance.action or each.token.attached for each in mentions):
        return all(map(_is_background, mentions)) or _is_drawn(case, path) or _is_read_from_history(case, path)
    return _is_written_out(case, mentions) or (all(map(_is_edited_by_title, mentions)) and not _has_moved(path, likely))


def _is_gone_as_ordered(case: Case, mentions: list[Mention], likely: Likely | None) -> bool:
    """The task only deletes the file, though it may name it again, and a commit has done that."""
    only_deleted = {each.stance.action for each in mentions} - {None} == {Action.DELETE}
    return only_deleted and not (likely and likely.clear) and removal(case.tree, mentions[0].path) is not None


def _is_read_from_history(case: Case, path: str) -> bool:
    """A plan that names the commit that deleted a file knows where to find it."""
    gone = removal(case.tree, path)
    return gone is not None and gone.commit[:7] in case.reading.bearings.text


def _awaits_code(case: Case, path: str) -> bool:
    """A tree of plans with no code yet: another of them names the file, and may be meant to run first."""
    if not is_source(path) or case.tree.glob(f"**/*.{extension(path)}"):
        return False
    return any(each.path != case.packet.source for each in case.tree.search(path, "*.md"))


def _is_kept_aside(mention: Mention) -> bool:
    """Reading matter in a folder such as `reference/` is often another project's, and never committed."""
    top, _, rest = mention.path.partition("/")
    return top in _ASIDE and bool(rest) and not mention.stance.action


def _is_background(mention: Mention) -> bool:
    """A reference, or a document that nobody is told to read."""
    block = mention.sentence.block
    labels = cues.labels_over(block)
    before = cues.around(mention.sentence, mention.token.start, mention.token.end)[0]
    if any(map(_ORDERS_READING.search, (before, *labels))) or any("read" in each for each in block.tags):
        return False
    return not (is_source(mention.path) or _is_data(mention)) or any(map(_BACKGROUND.search, labels))


def _is_data(mention: Mention) -> bool:
    """The worker cannot make up a table, as it can do without a document."""
    path = mention.path
    in_data_folder = "data" in path.split("/") and (mention.folder or format_of(path) is not None)
    return in_data_folder or format_of(path) is Format.DELIMITED


def _is_drawn(case: Case, path: str) -> bool:
    """A tree of files may show what the plan is to make."""
    return f"── {posixpath.basename(path)}" in case.reading.bearings.text


def _is_written_out(case: Case, mentions: list[Mention]) -> bool:
    """A list says "modify", but a step says "write", and shows the code."""
    steps = [each.line for each in mentions if not each.stance.listed and _WRITES.search(plain(each.sentence.masked))]
    shown = (each for each in case.reading.snippets if each.path == mentions[0].path and each.role is Role.NEW)
    first = next(shown, None)
    return first is not None and any(0 < first.line - line <= 3 for line in steps) and "import" in first.text


def _is_edited_by_title(mention: Mention) -> bool:
    """Only a heading makes an edit of "File: path", and "Update profile endpoint" may name a new thing."""
    before, after = cues.around(mention.sentence, mention.token.start, mention.token.end)
    return mention.stance.action is Action.EDIT and not after and _FILE_LINE.match(cues.unnumbered(before)) is not None


def _has_moved(path: str, likely: Likely | None) -> bool:
    return bool(likely and likely.path and posixpath.basename(likely.path) == posixpath.basename(path))
