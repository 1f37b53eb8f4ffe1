"""Check a coding agent's task against the repository before paying to run it.

The names in `__all__` are the public API. Each is imported when it is first used, so that a command starts quickly.
"""

import importlib
from typing import TYPE_CHECKING

from predispatch.core.version import __version__

if TYPE_CHECKING:
    from predispatch.assess.api import Report, assess_packets, gate_packets, waive_ruling
    from predispatch.assess.assessor import Options
    from predispatch.assess.gate import Admission, Refusal
    from predispatch.assess.verdict import Assessment, Finding, Verdict, Waiver, derive_verdict
    from predispatch.core.errors import InputError, PredispatchError, ServiceError
    from predispatch.core.ruling import Edit, Excerpt, Output, Ruling, Status
    from predispatch.cut.cutter import cut_spec
    from predispatch.cut.fix import Fixes, fix_packets
    from predispatch.cut.notes import Cut, Note
    from predispatch.cut.repair import Repair
    from predispatch.model.failure import ModelError
    from predispatch.model.usage import Usage
    from predispatch.packet.model import Packet
    from predispatch.queue.api import Added, Queue
    from predispatch.queue.records import Addition, Entry, Event, Failure, Lease, Listing, Pause, Refused, State
    from predispatch.triage.decide import Decision

__all__ = [
    "Added",
    "Addition",
    "Admission",
    "Assessment",
    "Cut",
    "Decision",
    "Edit",
    "Entry",
    "Event",
    "Excerpt",
    "Failure",
    "Finding",
    "Fixes",
    "InputError",
    "Lease",
    "Listing",
    "ModelError",
    "Note",
    "Options",
    "Output",
    "Packet",
    "Pause",
    "PredispatchError",
    "Queue",
    "Refusal",
    "Refused",
    "Repair",
    "Report",
    "Ruling",
    "ServiceError",
    "State",
    "Status",
    "Usage",
    "Verdict",
    "Waiver",
    "__version__",
    "assess_packets",
    "cut_spec",
    "derive_verdict",
    "fix_packets",
    "gate_packets",
    "waive_ruling",
]

# Where the public names live, lightest first.
_MODULES = (
    "core.errors",
    "core.ruling",
    "assess.verdict",
    "assess.gate",
    "assess.api",
    "cut.fix",
    "cut.cutter",
    "queue.records",
    "queue.api",
)


def __getattr__(name: str) -> object:
    for module in _MODULES if name in __all__ else ():
        names = vars(importlib.import_module(f"predispatch.{module}"))
        if name in names:
            return names[name]
    raise AttributeError(f"module 'predispatch' has no attribute {name!r}")
