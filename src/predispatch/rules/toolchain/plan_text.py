"""The text of the packets around one, for rules that look there for what the tree lacks.

Each task looks through all the others, so one look must cost no more than a search for a substring.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from predispatch.claims.reading import Reading
from predispatch.ground.footprint import unrecorded
from predispatch.rules.case import Case

T = TypeVar("T")

_texts: WeakKeyDictionary[Reading, str] = WeakKeyDictionary()
_answers: WeakKeyDictionary[Reading, dict[Hashable, Any]] = WeakKeyDictionary()


def before_and_own(case: Case) -> list[Reading]:
    return case.once(_before_and_own)


def _before_and_own(case: Case) -> list[Reading]:
    return [case.reading, *reversed(case.neighbours.earlier()), *case.neighbours.shared()]


def afterwards(case: Case) -> list[Reading]:
    with unrecorded():
        return [*case.neighbours.later(), *case.neighbours.unrelated()]


def text_of(reading: Reading) -> str:
    """In lower case."""
    if (text := _texts.get(reading)) is None:
        text = _texts[reading] = "\n".join(each.text for each in reading.blocks).lower()
    return text


def speaking_of(readings: Iterable[Reading], text: str) -> list[Reading]:
    text = text.lower()
    return [each for each in readings if text in text_of(each)]


def remembered(reading: Reading, question: Hashable, answer: Callable[[], T]) -> T:
    """For what follows from a packet's text alone. The answer must not hold the reading, or neither is ever let go."""
    known = _answers.setdefault(reading, {})
    if question not in known:
        known[question] = answer()
    value: T = known[question]
    return value


def who_adds(case: Case, reading: Reading) -> str:
    if reading is case.reading or reading.shared:
        return "the plan" if reading.shared else "this task"
    return f"task {reading.packet.id}" if reading.packet.source == case.packet.source else f"`{reading.packet.key}`"
