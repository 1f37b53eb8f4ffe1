"""The repair for a packet that needs what another packet makes."""

import json
import re

from predispatch.core.ruling import Edit
from predispatch.core.validate import key_line
from predispatch.rules.case import Case


def needs_first(case: Case, key: str) -> tuple[str, tuple[Edit, ...]]:
    """What to write so that the packet `key` comes first, and that as edits where it is one clear line."""
    packet, other = case.packet, case.neighbours.packet(key)
    name = other.id if other else key
    if any(reading.packet is other for reading in case.neighbours.later()):
        if packet.native:
            return f"`{name}` requires this packet, so it cannot be added to `requires`. Move that work here.", ()
        return f"Move task {name} before this one, or say that this task requires it: `Depends on: Task {name}`.", ()
    if not packet.native:
        return f"Say that this task requires task {name}.", ()
    return f'Add "{name}" to `requires`.', _with_requirement(
        packet.text, [*(each.name for each in packet.requires), name]
    )


def _with_requirement(text: str, names: list[str]) -> tuple[Edit, ...]:
    lines = text.split("\n")
    entry = ("requires = " if text.lstrip().startswith("+++") else "requires: ") + json.dumps(names)
    line = key_line(text, "requires")
    if line is None:
        return (Edit((key_line(text, "id") or 1) + 1, "", entry),)
    whole = re.match(r"requires\s*[=:]\s*\[[^\]]*\]", lines[line - 1])
    return (Edit(line, whole[0], entry),) if whole else ()
