"""What a packet means by naming a path, and the labels that say so outright."""

import re

from predispatch.core.change import Action
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words


@frozen
class Stance:
    intent: Intent
    action: Action | None = None
    listed: bool = False  # an entry in a list of files, rather than a part of a sentence
    limit: bool = False  # that list is declared to be all that the packet may touch
    in_passing: bool = False  # said in an aside, or of what a program does, so the work does not hang on it
    forbidden: bool = False  # the packet says to leave it alone
    example: bool = False  # an illustration, or a file of some other place: nothing is claimed


MENTION = Stance(Intent.MENTIONED)
EXAMPLE = Stance(Intent.MENTIONED, example=True)
FORBID = Stance(Intent.MENTIONED, forbidden=True)
PRESUME = Stance(Intent.PRESUMED)
INPUT = Stance(Intent.PRESUMED, in_passing=True)
ABSENT = Stance(Intent.ABSENT)
CREATE = Stance(Intent.CREATED, Action.CREATE)
WRITE = Stance(Intent.MENTIONED, Action.WRITE)
EDIT = Stance(Intent.PRESUMED, Action.EDIT)
DELETE = Stance(Intent.PRESUMED, Action.DELETE)
MOVE_FROM = Stance(Intent.PRESUMED, Action.MOVE)
MOVE_TO = Stance(Intent.CREATED, Action.MOVE)

_FILLER = words(
    "file files path paths the a to be you we will may can must should this task that which of in and or only are "
    "is source sources code module modules folder folders directory directories key main primary core also all list "
    "these following for it allowed exhaustive backend frontend doc docs documentation config first before starting "
    "need needs step ¤ s"
)
# These may stand beside a word that has a meaning. Alone, as in "Relevant files", they leave open what is to be done.
_VAGUE = words("critical relevant related required important needed document documents")
_MEANINGS = {
    CREATE: "create created creates creating new",
    EDIT: "modify modified modifies modifying modification modifications edit edited edits editing update updated "
    "updates updating extend extended refactor patch amend",
    WRITE: "test tests write add added adding implement implementation change changed changes touch touched affected "
    "rewrite replace append target location output outputs artifact artifacts deliverable deliverables scope "
    "regenerate",
    DELETE: "delete deleted deletes deleting remove removed removes removing",
    MOVE_FROM: "move moved moves rename renamed renames",
    PRESUME: "read reference references existing context see review inspect spec design input inputs reuse unchanged "
    "keep consult study reading leverage follow pattern patterns",
}
_MEANING = {word: stance for stance, text in _MEANINGS.items() for word in words(text)}
_FORBIDS = lazy(r"\b(?:(?:not|never|don't) (?:\w+ )?(?:touch|modif|edit|chang)\w*|forbidden|off[- ]limits)\b")
_LIMITS = lazy(r"\byou may\b|\bonly (?:\w+ )?files\b|\ballowed\b|\bmay only\b")


def label_stance(label: str) -> Stance | None:
    """The stance that a short label such as "Modify" or "Files you may CREATE" gives the paths under it."""
    if len(label) > 90:
        return None
    if _FORBIDS.search(label):
        return FORBID
    said = re.findall(r"[a-z¤]+", re.sub(r"\([^()]*\)", " ", label))
    meant = {_MEANING[word] for word in said if word in _MEANING}
    if any(word not in _FILLER and word not in _MEANING and not (meant and word in _VAGUE) for word in said):
        return None
    stance = _combined(meant, said)
    if stance is None:
        return None
    return Stance(stance.intent, stance.action, listed=True, limit=bool(stance.action and _LIMITS.search(label)))


def _combined(meant: set[Stance], said: list[str]) -> Stance | None:
    if not meant:
        return WRITE if "file" in said or "files" in said else None
    if "existing" in said and CREATE not in meant and (meant - {PRESUME, WRITE} or "add" in said):
        return DELETE if DELETE in meant else EDIT
    if "existing" in said and CREATE not in meant:
        return PRESUME
    if not {"test", "tests", "implementation"}.isdisjoint(said) and len(meant) == 2:
        meant = meant - {WRITE}  # "New tests", "Tests to update", "Reference implementation"
    if meant == {EDIT} and said[:2] in (["files", "modified"], ["files", "updated"]):
        return WRITE  # a summary of everything touched, new files among them
    return meant.pop() if len(meant) == 1 else WRITE if CREATE in meant or WRITE in meant else EDIT
