"""How much a packet leans on a path being there."""

from predispatch.claims.file_names import is_source
from predispatch.claims.mentions import Mention
from predispatch.core.change import Action
from predispatch.core.claim import Intent
from predispatch.rules.case import Case


def presumption(mentions: list[Mention]) -> Mention | None:
    """Of a packet's mentions of one path, the one that presumes it most strongly, if any does."""
    writes = [each for each in mentions if each.stance.action is Action.WRITE and not each.token.lines]
    presuming = [each for each in mentions if each.stance.intent is Intent.PRESUMED or each.token.lines]
    hedging = [each for each in mentions if each.stance.intent is Intent.HEDGED]
    if listed := [each for each in presuming if each.stance.listed]:
        return listed[0]
    # "Write the test in `path`", and later "update `path`": the first step made it.
    if writes and not any(each.line < writes[0].line for each in presuming):
        said_to_exist = (each for each in presuming if "existing" in each.sentence.masked or each.token.lines)
        return next(said_to_exist, None) if writes[0].stance.listed else None
    return next(
        iter(
            [each for each in hedging if each.stance.listed]
            or [each for each in presuming if each.stance.action]
            or presuming
            or hedging
        ),
        None,
    )


def anchored(case: Case, path: str) -> bool:
    """Whether a path starts in one of the repository's own folders."""
    return "/" in path and case.tree.is_folder(path.partition("/")[0])


def firm(case: Case, mention: Mention) -> bool:
    """Whether the packet surely means a file of this repository, and not one that some program reads or writes."""
    if mention.stance.listed or case.packet.native:
        return True
    if anchored(case, mention.path):
        return not mention.folder or mention.stance.action is not None
    return is_source(mention.path) and (
        mention.stance.action is not None or "/" in mention.path or bool(mention.token.lines)
    )
