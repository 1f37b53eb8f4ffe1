"""The order of GSD's plans: by phase, then by wave, unless `depends_on` says otherwise."""

import posixpath
from functools import cached_property

from predispatch.core.errors import InputError
from predispatch.core.patterns import lazy
from predispatch.core.text import decode
from predispatch.packet.metadata import Metadata
from predispatch.packet.model import Requirement, Source
from predispatch.packet.series import natural

SUFFIX = "PLAN.md"

_NUMBER = lazy(r"\d++(?:\.\d++)?[a-z]?(?:-\d++[a-z]?)?\b")


def plan_id(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0].removesuffix("-PLAN")


class Phase:
    """The phase that one plan is in."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._folder = folder = posixpath.dirname(source.path)
        top, depth = (posixpath.dirname(folder), 2) if posixpath.basename(folder)[:1].isdigit() else (folder, 1)
        paths = {source.path, *source.nearby(top, depth)} if source.path.endswith(SUFFIX) else {source.path}
        level = source.path.count("/")
        self._all = sorted((each for each in paths if each.endswith(SUFFIX) and each.count("/") == level), key=natural)
        self._own = [path for path in self._all if posixpath.dirname(path) == folder] or [source.path]

    def requires(self) -> tuple[Requirement, ...]:
        return self._requires(self._source.path)

    def after(self) -> tuple[str, ...]:
        own = self._waves[self._source.path]
        before = max((wave for wave in self._waves.values() if wave < own), default=None)
        return tuple(path for path in self._own if self._waves[path] == before)

    def earlier(self) -> list[str]:
        phases = [path for path in self._all if natural(posixpath.dirname(path)) < natural(self._folder)]
        ranked = sorted(self._own, key=self._waves.__getitem__)
        return phases + ranked[: ranked.index(self._source.path)]

    @cached_property
    def _waves(self) -> dict[str, int]:
        """Each plan's wave, put off until after those that it depends on. With none stated, plans go one by one."""
        waves = {}
        for at, (path, meta) in enumerate(self._metadata.items()):
            stated = meta.value("wave")[:6]
            waves[path] = int(stated) if stated.isdecimal() else 0 if "depends_on" in meta else at
        needs = {path: [each.key for each in self._requires(path) if each.key in waves] for path in waves}
        for _ in waves:  # enough rounds for any chain, and a cycle ends with them
            later = {path: max((waves[path], *(waves[each] + 1 for each in needs[path]))) for path in waves}
            if later == waves:
                break
            waves = later
        return waves

    @cached_property
    def _metadata(self) -> dict[str, Metadata]:
        return {path: self._read(path) for path in self._own}

    def _read(self, path: str) -> Metadata:
        files = self._source.files
        try:
            text = self._source.text if path == self._source.path else decode(files.read(path) or b"", path)
            return Metadata(Source(path, text, files))
        except InputError:
            return Metadata(Source(path, "", files))

    @cached_property
    def _by_id(self) -> dict[tuple[str, ...], str]:
        return {tuple(natural(plan_id(path))): path for path in (*self._all, *self._own)}

    def _requires(self, path: str) -> tuple[Requirement, ...]:
        stated = self._metadata[path].entries("depends_on")
        return tuple(Requirement(name, key, line) for name, line in stated if (key := self._meant(name, path)))

    def _meant(self, name: str, asker: str) -> str | None:
        """A dependency is a plan's id, its number in this phase, or a whole phase, which comes first anyway."""
        number = _NUMBER.match(name.rpartition("/")[2])
        if number is None or not asker.endswith(SUFFIX):
            return None
        phase = plan_id(asker).partition("-")[0]
        if "-" not in number[0]:
            found = self._by_id.get(tuple(natural(f"{phase}-{number[0]}")))
            return found if found and natural(found) < natural(asker) else None
        # A finished phase is often archived, so only a plan of this phase can be said to be missing.
        here = natural(number[0].partition("-")[0]) == natural(phase)
        missing = posixpath.join(self._folder, f"{number[0]}-{SUFFIX}") if here else None
        return self._by_id.get(tuple(natural(number[0])), missing)
