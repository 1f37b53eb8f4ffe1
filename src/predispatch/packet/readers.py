"""The formats, in the order in which they are tried."""

from predispatch.core.errors import InputError
from predispatch.core.limits import PLAN_BYTES, PLAN_LINES
from predispatch.core.text import decode
from predispatch.packet import (
    backlog,
    bmad,
    gsd,
    kiro,
    native,
    openspec,
    spec_kit,
    task_headings,
    whole,
)
from predispatch.packet.model import Files, Plan, Reader, Source
from predispatch.packet.size import check_size

_BEADS = ".beads/issues.jsonl"

READERS = (
    native.READER,
    backlog.READER,
    gsd.READER,
    bmad.READER,
    kiro.READER,
    openspec.READER,
    spec_kit.READER,
    task_headings.READER,
    whole.READER,
)


def _readers(source: Source) -> tuple[Reader, ...]:
    """Those of the JSON trackers are imported only for a file that may be JSON."""
    if not source.path.lower().endswith((".json", ".jsonl")) and not source.text.lstrip().startswith("{"):
        return READERS
    from predispatch.packet import beads, task_master

    return (beads.READER, task_master.READER, *READERS)


def may_be_plan(path: str) -> bool:
    """Whether a file found in a folder is worth reading."""
    return path.lower().endswith((".md", ".markdown", "tasks/tasks.json", _BEADS))


def load_source(path: str, files: Files, unit: str = "task") -> Source:
    data = files.read(path)
    if data is None:
        raise InputError("no such file", path)
    if len(data) > PLAN_BYTES:
        raise InputError(f"the file is larger than {PLAN_BYTES // 2**20} MiB, the limit for a plan", path)
    source = Source(path, decode(data, path), files, unit)
    if not source.text.strip() and not path.endswith(_BEADS):
        raise InputError("the file is empty", path, 1)
    if len(source.lines) > PLAN_LINES:
        raise InputError(f"the file has more than {PLAN_LINES:,} lines, the limit for a plan", path, PLAN_LINES + 1)
    return source


def read_plan(source: Source) -> Plan:
    plan = next(each for reader in _readers(source) if (each := reader.read(source)) is not None)
    check_size(plan)
    return plan


def earlier_plans(source: Source, plan: Plan) -> list[str]:
    """The paths of the plans before this one in its series, oldest first."""
    return next(reader for reader in _readers(source) if reader.format == plan.format).earlier(source)
