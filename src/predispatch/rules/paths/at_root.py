"""A file that a plan puts at the root, and that is found only in some folder."""

from predispatch.claims import cues
from predispatch.claims.mentions import Mention
from predispatch.core.change import Action
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.ground.evidence import absence, presence
from predispatch.rules.case import Case
from predispatch.rules.paths.mentioned import claim_of

_BEFORE = lazy(r"\b(?:root|top-level)(?:[- ]level)?$")
_AFTER = lazy(r"\(?(?:(?:at|in) (?:the )?)?(?:repo(?:sitory)?|project) root\b|\(root\)")
_MAKES = lazy(r"\b(?:add|creat|writ|generat|new\b|an? )")
# A project has one of each, and a plan that names it alone means the one at the root.
_OF_THE_PROJECT = ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "CLAUDE.md", "AGENTS.md")


def not_at_root(case: Case, mentions: list[Mention]) -> Ruling | None:
    path = mentions[0].path
    name = path.rpartition("/")[2]
    if name == path or any(each.token.text != name for each in mentions) or case.after.exists(name):
        return None
    if f"/{name}" in case.reading.bearings.text or not case.tree.is_file(path):
        return None
    mention = next((each for each in mentions if _is_put_at_root(case, each)), None)
    if mention is None:
        return None
    return violated(
        claim_of(mention),
        f"The root has no `{name}`. The nearest is `{path}`.",
        presence(case.tree, path),
        absence(name),
        fix=f"Write `{path}`, if that is the one. If it is new, say that this task creates it.",
        blocking=False,
    )


def _is_put_at_root(case: Case, mention: Mention) -> bool:
    before, after = mention.around
    if cues.hedged(before, after) or mention.stance.forbidden:
        return False
    if _BEFORE.search(before) or _AFTER.match(after):
        return not _MAKES.search(before)
    # A bare name is short for a folder's file beside its name, after a `cd`, or in a planning tool's own folder.
    folder = mention.path.rpartition("/")[0]
    spoken_of = folder in case.reading.bearings.entered or folder.rpartition("/")[2] in mention.sentence.block.text
    spoken_of = spoken_of or (case.packet.source.startswith(f"{folder}/") and folder not in ("doc", "docs"))
    # "Add `CHANGELOG.md`" may give a new package one.
    is_there = mention.stance.action is Action.EDIT or (bool(mention.stance.action) and folder in ("doc", "docs"))
    return mention.token.text in _OF_THE_PROJECT and is_there and not spoken_of
