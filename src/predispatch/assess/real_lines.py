"""Putting rulings on a JSON tracker's rendered text back on the lines of its file."""

from collections.abc import Iterable
from dataclasses import replace

from predispatch.core.ruling import Evidence, Excerpt, Ruling
from predispatch.packet.model import Packet


def on_real_lines(packet: Packet, rulings: Iterable[Ruling]) -> list[Ruling]:
    if not packet.rendered_from:
        return list(rulings)
    return [
        replace(
            ruling,
            line=packet.real_line(ruling.line),
            evidence=tuple(_evidence(packet, each) for each in ruling.evidence),
            edits=(),  # they are in markdown, which the file holds escaped
        )
        for ruling in rulings
    ]


def _evidence(packet: Packet, evidence: Evidence) -> Evidence:
    if isinstance(evidence, Excerpt) and evidence.path == packet.source:
        return replace(evidence, line=packet.real_line(evidence.line))
    return evidence
