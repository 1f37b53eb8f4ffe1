"""One repository, its settings and one ground, ready to rule on any number of packets."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Self

from predispatch.assess.files import CommitFiles, work_files
from predispatch.assess.shelf import Shelf
from predispatch.assess.targets import Chosen, Targets
from predispatch.assess.verdict import NOTHING_CHECKED, Assessment, Policy, Waiver, settle
from predispatch.assess.waivers import read_waivers
from predispatch.core.cache import cached
from predispatch.core.errors import InputError
from predispatch.core.near import did_you_mean
from predispatch.core.ruling import Ruling
from predispatch.core.settings import Settings, load_settings
from predispatch.core.validate import key_line
from predispatch.ground.git import Repository, open_repository
from predispatch.ground.tree import Tree
from predispatch.ground.view import open_ground
from predispatch.packet.model import Files, Packet

if TYPE_CHECKING:
    from predispatch.assess.pipeline import Pipeline
    from predispatch.assess.with_model.reader import ModelReader


@dataclass(frozen=True, kw_only=True)
class Options:
    at: str | None = None  # the commit to rule on, instead of the work tree
    strict: bool = False  # every ruling but `held` blocks
    include_finished: bool = False
    unit: str = "task"
    changed: str | None = None  # only the packets that the diff from this revision edits, or whose footprint it touches
    only_new: bool = False  # of those, only the ones that it edits or breaks, and does not carry out
    progress: Callable[[int, int], None] | None = field(default=None, compare=False)  # is told: done, out of
    run: bool = False  # execute the linter and declared commands, in a sandbox
    model: bool = False  # have a model read what the rules cannot. The next two imply it.
    model_name: str | None = None
    model_command: str | None = None  # an agent's command to ask, instead of the API
    max_dollars: float | None = None

    @property
    def wants_model(self) -> bool:
        return self.model or self.model_name is not None or self.model_command is not None


class Assessor:
    """It only reads. `is_finished` overrides what the plans say, for a queue that knows better."""

    def __init__(
        self,
        repository: Repository,
        options: Options | None = None,
        is_finished: Callable[[Packet], bool] | None = None,
    ) -> None:
        self.repository = repository
        self.options = options = options or Options()
        self._tree_at = cache(lambda commit: Tree(repository, commit))
        # Settings, waivers and pins are the user's own, as they stand now, whichever commit is ruled on.
        disk = work_files(repository)
        self.home: Files = (
            disk if repository.root else CommitFiles(self._tree_at(repository.commit(options.at or "HEAD")))
        )
        self.settings = load_settings(self.home.read)
        self.policy = Policy(options.strict or self.settings.strict, _disabled(self.settings), options.run)
        self.ground = open_ground(repository, options.at, self.settings.inputs)
        self.targets = Targets(repository, disk, options.at, options.unit, self._tree_at)
        self.is_finished = is_finished or self._marked_done
        # Before the policy and waivers. Other processes, or an earlier run, may fill it in.
        self.ruled: dict[Packet, list[Ruling]] = {}
        self._pipelines: dict[Shelf, Pipeline] = {}

    @classmethod
    def open(cls, folder: str | os.PathLike[str] = ".", options: Options | None = None) -> Self:
        repository = open_repository(folder)
        try:
            return cls(repository, options)
        except BaseException:
            repository.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "reader" in vars(self):
            self.reader.hire.model.close()
        self.repository.close()

    @cached_property
    def reader(self) -> "ModelReader":
        from predispatch.assess.with_model.reader import open_reader

        return open_reader(self.ground, self.settings, self.options)

    def pipeline(self, shelf: Shelf) -> "Pipeline":
        # The rules are most of the source, and a run that reuses rulings needs none of them.
        from predispatch.assess.pipeline import Pipeline
        from predispatch.assess.series import Series

        if shelf not in self._pipelines:
            self._pipelines[shelf] = Pipeline(Series(shelf, self.ground, self.is_finished), self.settings, self.policy)
        return self._pipelines[shelf]

    def forget(self, shelf: Shelf) -> None:
        self._pipelines.pop(shelf, None)
        self.ruled.clear()

    def assess(self, chosen: Chosen, waivers: Sequence[Waiver] | None = None) -> Assessment:
        """By the rules, and by a model if the options ask for one. A model that fails raises ModelError."""
        ruled = self.by_rules(chosen, waivers)
        return self.reader.assess(self.pipeline(chosen.shelf), ruled) if self.options.wants_model else ruled

    def by_rules(self, chosen: Chosen, waivers: Sequence[Waiver] | None = None) -> Assessment:
        waivers = read_waivers(self.home, chosen.packet.key) if waivers is None else waivers
        rulings = settle(self.rule_on(chosen), self.policy, waivers)
        return Assessment(chosen.packet, rulings, self.ground.commit, self.policy, tuple(waivers))

    def rule_on(self, chosen: Chosen) -> list[Ruling]:
        if chosen.packet not in self.ruled:
            self.ruled[chosen.packet] = self.pipeline(chosen.shelf).rule_on(chosen.packet)
        return self.ruled[chosen.packet]

    def is_wanted(self, chosen: Chosen) -> bool:
        return chosen.by_id or self.options.include_finished or not self.is_finished(chosen.packet)

    def _marked_done(self, packet: Packet) -> bool:
        """On a commit, a task is finished only if it was so in that commit."""
        if packet.native or self.options.at is None:
            return packet.done
        then = self.targets.shelf_at(str(self.ground.commit)).task(packet.key) if packet.done else None
        return then is not None and then.done


def _disabled(settings: Settings) -> tuple[str, ...]:
    if not settings.disable:
        return ()
    known = cached(("rule ids",), _rule_ids)  # or every run would import every rule
    for name in settings.disable:
        if name not in known:
            raise InputError(
                f"unknown rule `{name}`.{did_you_mean(name, known)}",
                settings.source,
                key_line(settings.text, "disable"),
            )
    return tuple(sorted(settings.disable))


def _rule_ids() -> list[str]:
    from predispatch.rules import all_rules

    return [NOTHING_CHECKED, *(rule.id for rule in all_rules())]
