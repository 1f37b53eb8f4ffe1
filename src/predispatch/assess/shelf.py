"""The plans in one set of files, each read once, and how their packets find each other."""

import posixpath
from contextlib import suppress

from predispatch.assess.files import Listed
from predispatch.core.errors import InputError
from predispatch.packet.model import Files, Packet, Plan, Source
from predispatch.packet.native import SUPPLIED, is_native
from predispatch.packet.readers import earlier_plans, load_source, may_be_plan, read_plan

STDIN = "<stdin>"
PACKETS = "packets"


class Shelf:
    def __init__(self, files: Files, unit: str = "task") -> None:
        self.files = files
        self.unit = unit
        self._listed = Listed(files)
        self._sources: dict[str, Source] = {}
        self._plans: dict[str, Plan] = {}
        self._by_key: dict[str, Packet] = {}
        self._families: dict[str, tuple[Packet, ...]] = {}
        self._natives: dict[tuple[str, bool], dict[str, Packet]] = {}

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = load_source(path, self._listed, self.unit)
        return self._sources[path]

    def plan(self, path: str) -> Plan:
        if path not in self._plans:
            plan = self._plans[path] = read_plan(self.source(path))
            self._by_key.update((packet.key, packet) for packet in plan.packets if not packet.native)
        return self._plans[path]

    def plan_if_sound(self, path: str) -> Plan | None:
        """For a file that was not asked for, whose errors are not this run's to report."""
        with suppress(InputError):
            return self.plan(path)
        return None

    def is_native(self, path: str) -> bool:
        try:
            return is_native(self.source(path))
        except InputError:
            return False

    def candidates(self, folder: str) -> list[str]:
        """The files under a folder that may be plans. Planted files are not."""
        paths = self.files.under(folder)
        return [path for path in paths if may_be_plan(path) and f"/{SUPPLIED}/" not in f"/{path[len(folder) :]}"]

    def earlier(self, plan: Plan) -> list[str]:
        return [] if plan.source == STDIN else earlier_plans(self.source(plan.source), plan)

    def family(self, packet: Packet) -> tuple[Packet, ...]:
        """The packets of its plan. For a native packet, those of its folder. All of them get the same tuple."""
        if not packet.native:
            return self.plan(packet.source).packets
        home = _home(packet)
        beside = self._native_packets(home, deep=False)
        if beside.get(packet.key) is not packet:
            return tuple({**beside, packet.key: packet}.values())
        if home not in self._families:
            self._families[home] = tuple(beside.values())
        return self._families[home]

    def task(self, key: str) -> Packet | None:
        """A packet that is known by its path, as all but native ones are."""
        if key not in self._by_key:
            # A file's own name may hold a `#`.
            _ = self.plan_if_sound(key.rpartition("#")[0] or key) or self.plan_if_sound(key)
        return self._by_key.get(key)

    def find(self, key: str, asker: Packet) -> Packet | None:
        """The packet that `asker` means by a key."""
        if key == asker.key:
            return asker
        if not asker.native or "#" in key:
            return self.task(key)
        home = _home(asker)
        if beside := self._native_packets(home, deep=False).get(key):
            return beside
        top = home[: f"/{home}/".rfind(f"/{PACKETS}/") + len(PACKETS)] if f"/{PACKETS}/" in f"/{home}/" else home
        return self._native_packets(top, deep=True).get(key)

    def _native_packets(self, folder: str, *, deep: bool) -> dict[str, Packet]:
        if (folder, deep) not in self._natives:
            paths = (path for path in self.candidates(folder) if deep or posixpath.dirname(path) == folder)
            plans = (self.plan_if_sound(path) for path in paths if self.is_native(path))
            found = self._natives[folder, deep] = {}
            for plan in filter(None, plans):
                found.setdefault(plan.packets[0].key, plan.packets[0])
        return self._natives[folder, deep]


def _home(packet: Packet) -> str:
    return PACKETS if packet.source == STDIN else posixpath.dirname(packet.source)
