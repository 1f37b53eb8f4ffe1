"""Whether a plan makes a name that the tree lacks, and which packet does."""

import posixpath
import re
from collections.abc import Iterable

from predispatch.claims.hints import makes_in_words
from predispatch.claims.names.mentions import Named, makes, names_in
from predispatch.claims.names.use import PRESUMING, may_make
from predispatch.claims.reading import Reading
from predispatch.core.change import Action, Role
from predispatch.core.claim import Claim
from predispatch.core.records import frozen
from predispatch.core.ruling import Evidence, Excerpt, Ruling, held, unverifiable, violated
from predispatch.core.text import has_word
from predispatch.ground.footprint import unrecorded
from predispatch.rules.case import Case
from predispatch.rules.names.lines import declares, may_define
from predispatch.rules.order import needs_first


@frozen
class Promise:
    reading: Reading
    line: Excerpt
    sure: bool  # it says that it adds the name, rather than only speaking of it while it changes things


def promise_in(readings: Iterable[Reading], name: str, asker: Named | None = None) -> Promise | None:
    with unrecorded():
        found = [promise for each in readings if (promise := _promise(each, name, asker))]
    return max(found, key=lambda each: each.sure, default=None)


def _promise(reading: Reading, name: str, asker: Named | None) -> Promise | None:
    own = asker is not None and any(each is asker.sentence.block for each in reading.blocks)
    found: tuple[Promise | None, ...] = (
        _in_code(reading, name, own),
        _in_prose(reading, name, asker, own),
        _as_file(reading, name),
    )
    found += () if own else (_in_invariant(reading, name), _in_words(reading, name))
    return max(filter(None, found), key=lambda each: each.sure, default=None)


def _in_code(reading: Reading, name: str, own: bool) -> Promise | None:
    """A packet's own code may just be using the name that it is wrong about."""
    planted = (each for change in reading.changes for each in change.snippets if each.source != reading.packet.source)
    shown = [each for each in (*reading.snippets, *planted) if name in each.text and each.role is not Role.OLD]
    for shows in (declares, may_define, *(() if own else (has_word,))):
        for snippet in shown:
            for at, line in enumerate(snippet.text.split("\n"), snippet.line):
                if shows(name, line):
                    return Promise(reading, Excerpt(snippet.source, at, line), shows is declares)
    return None


def _in_prose(reading: Reading, name: str, asker: Named | None, own: bool) -> Promise | None:
    source = reading.packet.source
    said = [each for each in reading.sentences if has_word(name, each.text)]
    named = [each for each in names_in(reading) if name in each.token.parts] if said else []
    if made := next((each for each in named if makes(each) and each.name == name), None):
        return Promise(reading, Excerpt(source, made.line, made.sentence.quote), True)
    others = [each for each in named if each.use not in PRESUMING and not (each is asker and each.where.said)]
    # An earlier task that changes files may be making whatever it speaks of.
    working = not own and not reading.shared and bool(reading.changes)
    loose = [
        each.sentence
        for each in others
        if working or may_make(each.sentence, each.before) or (each.token.declaration and each is not asker)
    ]
    loose += (each for each in said if not any(other.sentence.text is each.text for other in named))
    return Promise(reading, Excerpt(source, loose[0].line, loose[0].quote), False) if loose else None


def _in_invariant(reading: Reading, name: str) -> Promise | None:
    """A packet is not done until its invariants hold, so what they name will be there."""
    invariants = () if reading.shared else reading.packet.invariants
    said = next((each for each in invariants if has_word(name, each.statement)), None)
    return Promise(reading, Excerpt(reading.packet.source, said.line, said.statement), False) if said else None


def _in_words(reading: Reading, name: str) -> Promise | None:
    said = None if reading.shared or reading.packet.native or name.islower() else makes_in_words(reading, name)
    return Promise(reading, Excerpt(reading.packet.source, said.line, said.quote), False) if said else None


def _as_file(reading: Reading, name: str) -> Promise | None:
    """A new `tide_table.py` will probably hold `TideTable`."""
    for change in reading.changes:
        alike = squashed(posixpath.basename(change.path).partition(".")[0]) == squashed(name)
        if alike and change.action is not Action.EDIT and not reading.ground.base.exists(change.path):
            return Promise(reading, Excerpt(change.source, change.line, change.quote), False)
    return None


def is_made_as_file(reading: Reading, name: str) -> bool:
    return _as_file(reading, name) is not None


def squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def counted_on(case: Case) -> list[Reading]:
    """The packets, and the passages, whose work this one may count on."""
    shared = () if case.reading.shared else case.neighbours.shared()
    return [case.reading, *case.neighbours.earlier(), *shared]


def promised(case: Case, claim: Claim, name: str, asker: Named | None, *, wary: bool = False) -> Ruling | None:
    """For a name that the tree lacks, but that this task or an earlier one may add.

    With `wary`, there is cause to think it a mistake, so the packet's own loose words do not excuse it.
    """
    promise = promise_in(counted_on(case), name, asker)
    if promise and promise.sure:
        return held(claim, f"`{name}` is not there yet, but the plan adds it.", promise.line)
    if claim.declared or wary:
        promise = promise_in(counted_on(case)[1:], name, asker)
    if promise is None:
        return None
    return unverifiable(claim, f"`{name}` is not there yet, and the plan may add it without saying so.", promise.line)


def too_early(
    case: Case, claim: Claim, name: str, reason: str, *evidence: Evidence, blocking: bool = True
) -> Ruling | None:
    """For a name that only a later or unrelated packet adds."""
    others = (each for each in (*case.neighbours.unrelated(), *case.neighbours.later()) if name in each.packet.text)
    promise = promise_in(others, name)
    if promise is None or not promise.sure:
        return None
    other = promise.reading.packet
    fix, edits = needs_first(case, other.key)
    reason += f" It is `{other.id}` that adds it, and that is not done first."
    return violated(claim, reason, *evidence, promise.line, fix=fix, edits=edits, blocking=blocking)


def drifted(case: Case, name: str, *paths: str) -> bool:
    """Whether finished work may have changed a name since the plan was written. A broken promise is not drift."""
    finished = [each for each in case.neighbours.finished() if name in each.packet.text]
    promise = promise_in(finished, name)
    if promise and promise.sure and not case.reading.shared:
        return False
    return bool(finished) or any(map(case.drift, paths))


def may_be_made(case: Case, name: str, line: int) -> bool:
    """Code that follows "Update `load`" shows what `load` becomes, and is no promise to add it."""
    reading = case.reading
    named = [each for each in names_in(reading) if each.name == name]
    loose = (each for each in named if each.line < line and each.use not in PRESUMING)
    if any(map(makes, named)) or any(each.token.declaration or may_make(each.sentence, each.before) for each in loose):
        return True
    above = (each for each in reading.snippets if each.line < line and each.role is Role.NEW)
    if any(may_define(name, text) for each in above if name in each.text for text in each.text.split("\n")):
        return True
    if reading.shared:
        return any(has_word(name, each.text) for each in case.neighbours.family())
    return drifted(case, name) or promise_in(counted_on(case)[1:], name) is not None
