"""How much a packet leans on a path being there."""

import re

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.locate import MANIFESTS, is_package
from predispatch.claims.mentions import Mention
from predispatch.claims.reading import Reading
from predispatch.core.change import Action
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.packet.block import Shape
from predispatch.rules.case import Case

_PROJECT_FILES = (*MANIFESTS, "requirements.txt", "tsconfig.json", "Makefile", "Dockerfile", "docker-compose.yml")
_OUTCOME = lazy(r"^\W*(?:how-to-)?(?:verif|done|success|acceptance|expected)", re.I)
_SCENARIO = lazy(r"\W*+(?:given\b|scenario\b|manual(?:ly)? test|test (?:case|that)\b)", re.I)


def presumption(reading: Reading, mentions: list[Mention]) -> Mention | None:
    """Of a packet's mentions of one path, the one that presumes it most strongly, if any does."""
    writes = [each for each in mentions if each.stance.action is Action.WRITE and not each.token.lines]
    leaning = [each for each in mentions if each.stance.intent in (Intent.PRESUMED, Intent.HEDGED) or each.token.lines]
    inside = (each for each in reading.changes if each.path.startswith(f"{mentions[0].path}/"))
    if mentions[0].folder and (writes or any(each.action in (Action.CREATE, Action.WRITE) for each in inside)):
        return None  # a folder that the packet makes if it has to
    leaning = [each for each in leaning if not any(_makes_it_for(reading, write, each) for write in writes)]
    return max(leaning, key=_strength, default=None)


def _strength(mention: Mention) -> tuple[bool, ...]:
    stance = mention.stance
    return stance.listed, stance.intent is not Intent.HEDGED, stance.action is not None, not stance.in_passing


def _makes_it_for(reading: Reading, write: Mention, later: Mention) -> bool:
    """Whether writing to a file, which may be new, accounts for another mention's taking it to be there."""
    if not (later.stance.listed or later.stance.action or "existing" in later.sentence.masked):
        return True
    if write.line > later.line:
        return not later.stance.listed and not later.stance.action
    opens = [each.line for each in reading.blocks if each.shape is Shape.HEADING or each.tags[:1] == ("name",)]
    # A list at the very top names every file that the work touches, and says nothing of which are new.
    if opens and opens[0] < write.line and any(write.line < line <= later.line for line in opens):
        return True
    shown = any(each.path == write.path and write.line < each.line < later.line for each in reading.snippets)
    return not later.stance.listed and (shown or not write.stance.listed)


def anchored(case: Case, path: str) -> bool:
    """Whether a path starts in one of the repository's own folders."""
    return "/" in path and case.tree.is_folder(path.partition("/")[0])


def firm(case: Case, mention: Mention) -> bool:
    """Whether the packet surely means a file of this repository, and not one that some program reads or writes."""
    if case.packet.native:
        return True
    if mention.stance.listed:
        # A list of reading calls a document by a short name, such as "Phase 4 CONTEXT.md".
        return bool(mention.stance.action or mention.token.attached or "/" in mention.path or is_source(mention.path))
    block = mention.sentence.block
    if is_test(mention.path) and re.fullmatch(r"In \S+:", mention.sentence.text.strip()):
        return False  # the test below may be the file's first
    if any(map(_OUTCOME.search, (*block.tags, *block.leads[:1]))) and not is_source(mention.path):
        return False  # a check on the finished work, which may look at what it generates
    if mention.stance.in_passing:
        return is_source(mention.path) and anchored(case, mention.path)
    if anchored(case, mention.path):
        is_existing = mention.token.text.endswith("/") and "existing" in mention.sentence.masked.lower()
        return not mention.folder or mention.stance.action is not None or is_existing
    if any(map(_SCENARIO.match, (mention.sentence.masked, *block.leads[:1]))):
        return False  # the files that a test plays with
    if mention.path in _PROJECT_FILES and mention.stance.action is Action.EDIT:
        return is_package(case.tree, "")  # a new project's first task makes these without naming them
    return is_source(mention.path) and (
        mention.stance.action is not None or "/" in mention.path or bool(mention.token.lines)
    )
