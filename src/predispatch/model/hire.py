"""The model of one run, with its settings, its budget and its prompts."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from predispatch.core.settings import Settings
from predispatch.ground.view import Ground
from predispatch.model.api import ApiModel
from predispatch.model.command import CommandModel
from predispatch.model.conversation import Budget, Model
from predispatch.model.failure import ModelError
from predispatch.model.prompts import Prompt, load_prompt, read_traps
from predispatch.model.settings import ModelSettings
from predispatch.model.sight import Sight
from predispatch.model.tools import Toolbox

A = TypeVar("A")
T = TypeVar("T")


class Hire:
    """`name`, `command` and `dollars` come from the person who runs us, and go before the repository's settings."""

    def __init__(
        self, ground: Ground, settings: Settings, name: str | None, command: str | None, dollars: float | None
    ) -> None:
        table = settings.table("model", ModelSettings)
        self.settings = table = replace(table, name=name or table.name)
        self.budget = Budget(table.max_dollars if dollars is None else dollars)
        self.model: Model = (
            ApiModel(table, self.budget) if command is None else CommandModel(command, table, self.budget)
        )
        # Held for all work on the ground, which is not safe between threads. It is free while a model is awaited.
        self.lock = threading.RLock()
        self._traps = read_traps(ground, table.traps, settings)

    def prompt(self, role: str) -> Prompt:
        return load_prompt(role, self._traps)

    def toolbox(self, ground: Ground) -> Toolbox:
        return Toolbox(Sight(ground), self.lock)

    def at_once(self, work: Callable[[A], T], items: Sequence[A]) -> list[T | ModelError]:
        """One item's failure does not lose the others."""

        def attempt(item: A) -> T | ModelError:
            try:
                return work(item)
            except ModelError as error:
                return error

        if len(items) < 2:
            return list(map(attempt, items))
        # Unlike an executor's, these threads do not hold up an exit after Ctrl-C.
        with ThreadPool(min(self.settings.jobs, len(items))) as pool:
            return pool.map(attempt, items, chunksize=1)
