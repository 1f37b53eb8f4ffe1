"""The one thread on which the desk works, so that the screen keeps drawing."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from textual.dom import DOMNode

P = ParamSpec("P")
T = TypeVar("T")


def restart(node: DOMNode, work: Callable[[], Any]) -> None:
    """Run a coroutine function in the background, in place of any earlier run of it."""
    node.run_worker(work, group=work.__name__, exclusive=True)


class Errands:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        return await asyncio.wrap_future(self._thread.submit(partial(work, *arguments, **named)))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
