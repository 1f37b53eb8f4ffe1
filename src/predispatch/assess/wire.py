"""Rulings and assessments as JSON. This format is versioned apart from the types that it is made from."""

from dataclasses import asdict
from typing import Any

from predispatch.assess.verdict import Assessment
from predispatch.core.ruling import Ruling
from predispatch.core.secrets import mask
from predispatch.packet.model import Packet

VERSION = 1


def packet_json(packet: Packet) -> dict[str, Any]:
    return {
        "id": packet.id,
        "key": packet.key,
        "source": packet.source,
        "sha256": packet.sha256,
        "format": packet.format,
        "title": mask(packet.title),
        "line": packet.line,
        "end": packet.end,
        "requires": list(packet.needs),
    }


def ruling_json(ruling: Ruling) -> dict[str, Any]:
    return {
        "id": ruling.id,
        "rule": ruling.rule,
        "status": str(ruling.status),
        "blocking": ruling.blocking,
        "line": ruling.line,
        "subject": ruling.subject,
        "quote": ruling.quote,
        "reason": ruling.reason,
        "fix": ruling.fix,
        "evidence": [dict(vars(each)) for each in ruling.evidence],
        "by": ruling.by,
        "waived": ruling.waived,
    }


def assessment_json(assessment: Assessment) -> dict[str, Any]:
    return {
        "packet": packet_json(assessment.packet),
        "verdict": str(assessment.verdict),
        "commit": assessment.commit,
        "model": assessment.model,
        "counts": {str(status): count for status, count in assessment.counts.items()},
        "unused_waivers": [asdict(each) for each in assessment.unused_waivers],
        "rulings": [ruling_json(ruling) for ruling in assessment.rulings],
    }
