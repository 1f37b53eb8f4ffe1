"""Recording the questions that a ruling asks of the ground."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from predispatch.core.ruling import Question

_asked: ContextVar[set[Question] | None] = ContextVar("asked", default=None)


def record(kind: str, argument: str) -> None:
    asked = _asked.get()
    if asked is not None:
        asked.add((kind, argument))


def replay(questions: Iterable[Question]) -> None:
    asked = _asked.get()
    if asked is not None:
        asked.update(questions)


@contextmanager
def recording() -> Iterator[set[Question]]:
    """Collect what is asked inside the block. An enclosing recording hears it too."""
    asked: set[Question] = set()
    token = _asked.set(asked)
    try:
        yield asked
    finally:
        _asked.reset(token)
        replay(asked)


@contextmanager
def unrecorded() -> Iterator[None]:
    """For questions that only decorate a ruling, and that it does not rest on."""
    token = _asked.set(None)
    try:
        yield
    finally:
        _asked.reset(token)
