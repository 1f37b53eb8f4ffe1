"""Signs that a plan takes a missing file to be there, although no verb or label says so. They only ever warn."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.file_names import has_file_name, is_source, is_test
from predispatch.claims.locate import is_package
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.sentences import plain_text
from predispatch.core.change import Role
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.ground.tree import parents
from predispatch.packet.block import Shape
from predispatch.rules.case import Case
from predispatch.rules.paths.in_comments import edit_in_comment
from predispatch.rules.paths.never_made import treatment_of
from predispatch.rules.paths.old_tests import has_only_old_tests

_NEW = lazy(r"\b(?:creat\w+|new|scaffold\w*|extract\w*|split|mov(?:e|ed|es|ing)|renam\w+|introduc\w+)\b|── |🆕", re.I)
_MARKED_NEW = lazy(r"[*_ ]*+[(\[|:—–-][*_ ]*+(?:a )?(?:new|create)\b")
_MAKES = lazy(r"\b(?:write|implement|define|build|generate|set up|add)\b")
_EDITS = r"(?:update|modify|extend|remove|fix|replace|refactor|change|switch|migrate|adjust|drop)"
_EDITED = lazy(rf"[ (|:—–-]*[(|:—–-] ?{_EDITS} (?!\w+ (?:endpoint|command|handler|tool)\b)")
_ITS_EXISTING = lazy(
    r"[ (|:—–-]*[(|:—–-] ?(?:(?:add|append)(?: [\w¤]+){0,3} to|verify|run|keep|adapt|ensure|check)"
    r" (?:that )?(?:the |all )?existing\b"
)
_ADDS_TO = lazy(r"\b(?:(?:append|insert)(?: [\w¤-]+){0,5}|add(?: th(?:is|ese)| the following)?(?: \w+)?) (?:in)?to$")
_JOINS = lazy(
    r"^(?:register|wire|integrate|mount|hook)\b[^,;:]{0,120} (?:in|into)$"
    r"|^add (?![^,;:]*\b(?:tests?|scenarios?|package|doc\w*)\b)[^;:]{1,120} (?:to|to (?:[\w¤]+ ){0,4}?"
    r"(?:¤|struct|class|enum|interface|table|list|output|response|handler|command|view|page|store|router) in)$"
)
_JOINS_NAMED = lazy(r"\bAdd [^;:]{1,120} to (?:the )?[A-Z][a-z]+[A-Z]\w* in $")
_LOOKS_AT = lazy(
    r"^(?:from|scan|verify(?: that)?|run(?: (?:the )?(?:full )?(?:\w+ ){0,2}\w+ ?:)?)$|\b(?:called|used) (?:from|by)$"
)
_EDITS_IN = lazy(rf"^{_EDITS} [^,;:()]{{1,80}}\($")
_ELIDED = lazy(
    r"^[ \t]*+(?:#|//|/\*|\{/\*) *+(?:(?:\.\.\.|…) *+\(?(?:keep |all )?(?:existing|rest of (?:the )?(?:file|existing))"
    r"|existing [\w ]{1,40}(?:\.\.\.|…)|(?:add|append|insert) (?:to|after|before|in) (?:the )?existing)",
    re.I | re.M,
)
_CHANGED = lazy(r"\W*+(?:(?:key )?files? (?:to )?(?:changed?|modified|updated)|(?:changed|modified|updated) files)\W*")
_READING = lazy(
    r"\b(?:to read|read (?:first|these|before)|to (?:study|understand|know)|context files|existing (?:code|files)"
    r"|current (?:state|code|implementation|architecture)|(?:relevant|related|reference) (?:code|files)"
    r"|code (?:references|pointers))\b"
)
_AS_IT_IS = lazy(
    r"\b(?:the|our|its) (?:current|existing|unchanged)(?: (?!to\b|in\b|into\b|and\b|with\b)[\w-]+){0,4} ?\(?$"
    r"|^(?:updates?|changes?|edits?|modifications?|additions?) (?:to|in)$|\b(?:following|mirroring|matching) the$"
)
_TODAY = lazy(
    r"\b(?:already exists?|exists? (?:today|already)|current (?:state|code|implementation|architecture)"
    r"|existing (?:code|files|modules?|infrastructure)|codebase (?:overview|context)|evidence)\b"
)
_ADDS_A_PART = lazy(r"\| (?:add|append|inject|insert|mount|register|wire|pass|export|import|call|use|thread) [^|]")
_EDITING_TITLE = lazy(r"(?:update|modify|fix|extend|migrate)\b")


def sign_of(case: Case, mentions: list[Mention]) -> str | None:
    """Words that end "The file does not exist, but ..."."""
    first = mentions[0]
    if first.folder or not has_file_name(first.path) or first.stance.forbidden:
        return None
    written = any(each.stance.action for each in mentions)
    sign = next(_signs(case, first, written), None) or told_as_it_is(case, mentions)
    if sign and not may_be_new(case, mentions):
        return sign
    return treatment_of(case, mentions) or _sign_of_writing(case, mentions)


def _sign_of_writing(case: Case, mentions: list[Mention]) -> str | None:
    path = mentions[0].path
    shown = next((each for each in case.reading.snippets if each.path == path), None)
    if shown and edit_in_comment(path, shown):
        sign = "the task's code is to change it"
    elif is_test(path) and is_source(path) and has_only_old_tests(case, mentions[0]):
        sign = "the task speaks only of tests that are there already"
    else:
        return None
    return None if may_be_new(case, mentions) else sign


def told_as_it_is(case: Case, mentions: list[Mention]) -> str | None:
    """The signs that hold even in a preamble, which also speaks of the files that the plan will make."""
    sure = [each for each in mentions if is_source(each.path) and not cues.hedged(*each.around)]
    if any(each.token.lines for each in sure):
        return "the plan cites its lines"
    if any(map(_is_described, sure)):
        return "the plan tells of it as it is now"
    return None


def _is_described(mention: Mention) -> bool:
    before, after = mention.around
    if _AS_IT_IS.search(before) or (before == "from" and after.startswith((":", "("))):
        return True
    block = mention.sentence.block
    entry = block.shape in (Shape.ITEM, Shape.ROW) and len(before) < 60 and not mention.stance.action
    over = [plain_text(each) for each in (*block.leads[:2], *block.headings[:1], *block.header[:1])]
    return entry and any(map(_TODAY.search, over)) and not _MAKES.search(f"{before} {after}")


def may_be_new(case: Case, mentions: list[Mention]) -> bool:
    """Whether any line of the plan that has the file's name speaks of making one, or doubts it."""
    name = posixpath.basename(mentions[0].path)
    if any(cues.hedged(*each.around) or any(map(_NEW.search, each.labels)) for each in mentions):
        return True
    lines = (line for line in case.reading.bearings.text.split("\n") if name in line)
    return any(_NEW.search(line[max(line.find(name) - 160, 0) :][:260].replace(name, "")) for line in lines)


def _signs(case: Case, mention: Mention, written: bool) -> Iterator[str]:
    path = mention.path
    before, after = mention.around
    words = cues.unnumbered(before)
    opens = mention.stance.listed or (mention.sentence.first and not words)
    if _ITS_EXISTING.match(after):
        yield "the task speaks of what is in it already"
    if (opens and _EDITED.match(after)) or (is_source(path) and _EDITS_IN.match(words)):
        yield "the task describes an edit to it"
    if is_source(path) and (_ADDS_TO.search(before) or (not is_test(path) and _joins(mention, words))):
        yield "the task adds to it"
    if is_source(path) and not written and not case.reading.shared and _LOOKS_AT.search(words):
        yield "the task uses it"
    shown = next((each for each in case.reading.snippets if each.path == path and each.role is Role.NEW), None)
    if shown and _ELIDED.search(shown.text):
        yield "the task's code leaves out what is in it already"
    if package := _lost_package(case, path):
        yield f"neither does the package `{package}/`, and nothing makes that"
    if mention.sentence.block.shape in (Shape.ITEM, Shape.ROW):
        yield from _signs_in_list(case, mention, opens)


def _joins(mention: Mention, words: str) -> bool:
    """Whether the new code goes into something that the file is said to hold."""
    return bool(_JOINS.match(words) or _JOINS_NAMED.search(mention.sentence.masked[: mention.token.start][-300:]))


def _signs_in_list(case: Case, mention: Mention, opens: bool) -> Iterator[str]:
    block, labels = mention.sentence.block, mention.labels or [""]
    others = [
        each
        for each in files_in(case.reading.mentions)
        if each.path != mention.path
        and (other := each.sentence.block).shape is block.shape
        and (other.leads, other.headings, other.tags) == (block.leads, block.headings, block.tags)
    ]
    there = sum(case.before.is_file(each.path) for each in others)
    # "`test_gaps.py` - tests for gaps" describes a whole file.
    if opens and any(map(_CHANGED.fullmatch, labels)) and not (is_test(mention.path) and mention.around[1]):
        if any(each.stance.intent is Intent.CREATED or _MARKED_NEW.match(each.around[1]) for each in others):
            yield "it is listed as changed, and the list marks the files that are new"
        elif there * 2 >= len(others) > 0:
            yield "it is listed as changed, among files that exist"
    in_table = block.shape is Shape.ROW and is_source(mention.path) and not is_test(mention.path)
    if in_table and _ADDS_A_PART.match(mention.around[1]) and there * 2 > len(others):
        yield "its row adds to it, among files that exist"
    if not is_source(mention.path) or "/" not in mention.path or _MAKES.search(mention.around[0]):
        return
    if not mention.stance.action and there and any(map(_READING.search, labels)):
        yield "it is listed to be read, among files that exist"
    titles = [cues.unnumbered(each) for each in labels]
    title = titles[-1] if titles[0].startswith("file") else titles[0]
    bare = opens and not mention.stance.listed and not _MAKES.search(mention.around[1])
    if bare and not is_test(mention.path) and _EDITING_TITLE.match(title):
        yield "it is listed under a heading that orders an edit"


def _lost_package(case: Case, path: str) -> str | None:
    """A missing folder of the path, in a place where every folder is a package."""
    folder = next((each for each in parents(path) if each and _is_first_missing(case, each)), None)
    if folder is None or not is_source(path) or is_package(case.after, folder):
        return None
    home = posixpath.dirname(folder)
    beside = [f"{home}/{each[:-1]}" for each in case.tree.children(home) if each.endswith("/")]
    # A plan that names several of its files, or its manifest, is building it.
    inside = [each for each in case.reading.bearings.words if each.startswith(f"{folder}/") and has_file_name(each)]
    built = len(inside) > 2 or not all(map(is_source, inside))
    return folder if len(beside) > 1 and not built and all(is_package(case.tree, each) for each in beside) else None


def _is_first_missing(case: Case, folder: str) -> bool:
    return "/" in folder and not case.before.exists(folder) and case.tree.is_folder(posixpath.dirname(folder))
