"""A saved assessment, bound to the packet's hash and to what its rulings rested on."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, field, replace
from pathlib import Path
from typing import Any

from predispatch.assess.signature import is_signed, signed
from predispatch.assess.stored import read_record, record_path, write_record
from predispatch.assess.verdict import Assessment, Policy, Waiver, settle
from predispatch.assess.wire import assessment_json
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.ruling import Question, Ruling
from predispatch.core.secrets import mask
from predispatch.core.text import sha256
from predispatch.core.validate import validate
from predispatch.core.version import __version__
from predispatch.ground.answers import answer_digest
from predispatch.ground.view import Ground
from predispatch.packet.model import Files, Packet

VERSION = 1


@frozen
class PinnedPacket:
    key: str
    source: str
    sha256: str
    supplied: Mapping[str, str] = field(default_factory=dict)


@frozen
class Pin:
    """A pin as it is read back. Its stored verdict is for people, and is left out: it is derived again."""

    packet: PinnedPacket
    rulings: tuple[Ruling, ...]
    policy: Policy
    commit: str | None = None
    version: str = ""
    model: str | None = None
    prompts: Mapping[str, str] = field(default_factory=dict)
    waivers: tuple[Waiver, ...] = ()
    # The digest of each answer, by "kind argument".
    answers: Mapping[str, str] = field(default_factory=dict)
    # All of it as it was stored, which is what a signature covers.
    record: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)


def pin_path(key: str) -> str:
    return record_path("assessments", key)


def supplied_digests(packet: Packet) -> dict[str, str]:
    return {path: sha256(data.replace(b"\r\n", b"\n")) for path, data in sorted(packet.supplied.items())}


def pin_json(assessment: Assessment, answers: Mapping[str, str], supplied: Mapping[str, str]) -> dict[str, Any]:
    """It holds no time and nothing of this machine, so pinning again changes only what has changed."""
    record = assessment_json(assessment)
    record["packet"]["supplied"] = dict(supplied)
    for stored, ruling in zip(record["rulings"], assessment.rulings, strict=True):
        stored["footprint"] = sorted(" ".join(question) for question in _footprint(ruling))
    return {
        "schema": VERSION,
        "version": __version__,
        "policy": asdict(assessment.policy),
        "prompts": dict(assessment.prompts),
        "waivers": [asdict(each) for each in assessment.waivers],
        **record,
        "answers": dict(answers),
    }


def _footprint(ruling: Ruling) -> set[Question]:
    """A packet may have us look for a secret. Paths stay whole only where the gate has to ask for them again."""
    return {
        (kind, mask(argument) if ruling.by == "rule" or kind in ("search", "word") else argument)
        for kind, argument in ruling.footprint
    }


def write_pin(root: Path | None, assessment: Assessment, ground: Ground) -> str:
    path = pin_path(assessment.packet.key)
    asked = sorted({question for ruling in assessment.rulings for question in _footprint(ruling)})
    answers = {" ".join(question): answer_digest(ground, question) for question in asked}
    write_record(root, path, signed(pin_json(assessment, answers, supplied_digests(assessment.packet))))
    return path


def waive_in_pin(files: Files, root: Path | None, packet: Packet, waivers: Sequence[Waiver]) -> None:
    """Bring waivers into a packet's pin, if that is current. What its rulings rested on stays as it was recorded."""
    pin = read_pin(files, packet.key)
    if pin is not None and pin.packet.sha256 == packet.sha256:
        rulings = settle(pin.rulings, pin.policy, waivers)
        waived = Assessment(packet, rulings, pin.commit, pin.policy, tuple(waivers), pin.model, pin.prompts)
        record = pin_json(waived, pin.answers, pin.packet.supplied)
        # Signing a pin that was not signed would vouch for rulings that anyone may have written.
        write_record(root, pin_path(packet.key), signed(record) if is_signed(pin.record) else record)


def read_pin(files: Files, key: str) -> Pin | None:
    record = read_record(files, pin_path(key), VERSION)
    return None if record is None else parse_pin(record, pin_path(key))


def parse_pin(record: Mapping[str, Any], source: str) -> Pin:
    try:
        rulings = [
            {**each, "footprint": [question.partition(" ")[::2] for question in each.get("footprint", ())]}
            for each in record["rulings"]
        ]
    except (KeyError, TypeError, AttributeError):
        raise InputError("the pin's `rulings` are missing or damaged", source, 1) from None
    return replace(validate(Pin, {**record, "rulings": rulings, "record": {}}, source), record=record)
