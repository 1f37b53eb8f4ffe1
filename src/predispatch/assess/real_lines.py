"""Putting rulings on a JSON tracker's rendered text back on the lines of its file."""

import json
from collections.abc import Iterable
from dataclasses import replace

from predispatch.core.ruling import Edit, Evidence, Excerpt, Ruling
from predispatch.packet.model import Packet


def on_real_lines(packet: Packet, rulings: Iterable[Ruling]) -> list[Ruling]:
    if not packet.rendered_from:
        return list(rulings)
    return [
        replace(
            ruling,
            line=packet.real_line(ruling.line),
            evidence=tuple(_evidence(packet, each) for each in ruling.evidence),
            edits=tuple(replace(each, line=packet.real_line(each.line)) for each in ruling.edits)
            if all(map(_fits_in_a_string, ruling.edits))
            else (),
        )
        for ruling in rulings
    ]


def _evidence(packet: Packet, evidence: Evidence) -> Evidence:
    if isinstance(evidence, Excerpt) and evidence.path == packet.source:
        return replace(evidence, line=packet.real_line(evidence.line))
    return evidence


def _fits_in_a_string(edit: Edit) -> bool:
    """A new line, or text that JSON would escape, would break the file."""
    return bool(edit.old) and all(json.dumps(text) == f'"{text}"' for text in (edit.old, edit.new))
