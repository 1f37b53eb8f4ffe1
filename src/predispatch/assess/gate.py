"""The gate. Anyone can compute a hash, so it also rules again, on the commit that the worker will get."""

import os
import shlex
from dataclasses import dataclass, replace

from predispatch.assess.assessor import Assessor
from predispatch.assess.pin import Pin, read_pin, supplied_digests
from predispatch.assess.signature import KEY_VARIABLE, is_signed
from predispatch.assess.targets import Chosen
from predispatch.assess.verdict import NOTHING_CHECKED, Verdict, derive_verdict, settle
from predispatch.core.errors import InputError, ServiceError
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling, Status
from predispatch.core.settings import Settings
from predispatch.ground.answers import answer_digest
from predispatch.packet.model import Packet


@frozen
class GateSettings:
    """The `[gate]` table of the settings."""

    require_model: bool = False
    require_signature: bool = False


def gate_settings(settings: Settings) -> GateSettings:
    return settings.table("gate", GateSettings)


@dataclass(frozen=True)
class Refusal:
    cause: str  # no-pin, damaged-pin, edited, unsigned, not-ready, weaker-policy, contradicted or stale
    reason: str
    remedy: str
    rulings: tuple[Ruling, ...] = ()


@dataclass(frozen=True)
class Admission:
    packet: Packet
    commit: str
    pin: Pin | None
    refusal: Refusal | None

    @property
    def passed(self) -> bool:
        return self.refusal is None


def admit(assessor: Assessor, chosen: Chosen) -> Admission:
    """The assessor's ground must be a commit."""
    packet, commit = chosen.packet, str(assessor.ground.commit)
    try:
        pin = read_pin(assessor.home, packet.key)
    except InputError as error:
        return Admission(
            packet, commit, None, Refusal("damaged-pin", f"Its pin cannot be read: {error}", _repin(packet))
        )
    if pin is None:
        return Admission(packet, commit, None, Refusal("no-pin", "It has no pin.", _repin(packet)))
    refusal = check_pin(assessor, chosen, pin)
    if refusal and refusal.cause == "contradicted":
        refusal = _after_unticked(assessor, chosen, pin, refusal)
    return Admission(packet, commit, pin, refusal)


def _after_unticked(assessor: Assessor, chosen: Chosen, pin: Pin, refusal: Refusal) -> Refusal | None:
    """What contradicts the pin may be the work of the plan's own earlier tasks."""
    from predispatch.assess.unticked import landed_prerequisites

    landed = landed_prerequisites(assessor.pipeline(chosen.shelf).series, chosen.packet)
    if not landed:
        return refusal
    with Assessor(
        assessor.repository, assessor.options, lambda each: each in landed or assessor.is_finished(each)
    ) as again:
        return check_pin(again, chosen, pin)


def check_pin(assessor: Assessor, chosen: Chosen, pin: Pin) -> Refusal | None:
    packet = chosen.packet
    return (
        _edited(packet, pin)
        or _unsigned(assessor, packet, pin)
        or _not_ready(packet, pin)
        or _weaker_policy(assessor, packet, pin)
        or _contradicted(assessor, chosen, pin)
        or _read_again(assessor, chosen, pin)
    )


def _repin(packet: Packet, options: str = "") -> str:
    return f"Run `predispatch assess --pin {options}{shlex.quote(packet.source)}`."


def _edited(packet: Packet, pin: Pin) -> Refusal | None:
    if (pin.packet.key, pin.packet.sha256) != (packet.key, packet.sha256):
        return Refusal("edited", "It was edited after it was pinned: its hash has changed.", _repin(packet))
    if pin.packet.supplied != supplied_digests(packet):
        return Refusal("edited", "Its planted files were edited after it was pinned.", _repin(packet))
    return None


def _unsigned(assessor: Assessor, packet: Packet, pin: Pin) -> Refusal | None:
    if not gate_settings(assessor.settings).require_signature or is_signed(pin.record):
        return None
    if not os.environ.get(KEY_VARIABLE):
        raise ServiceError(f"the settings require signed pins, but {KEY_VARIABLE} is not set, so none can be checked")
    flaw = (
        "was changed after it was signed, or signed with another key" if "signature" in pin.record else "is not signed"
    )
    return Refusal("unsigned", f"Its pin {flaw}.", f"With {KEY_VARIABLE} set: {_repin(packet)}")


def _not_ready(packet: Packet, pin: Pin) -> Refusal | None:
    verdict = derive_verdict(pin.rulings)
    if verdict is Verdict.READY:
        return None
    remedy = f"Repair the packet, or waive what blocks it. {_repin(packet)}"
    return Refusal("not-ready", f"It is not ready: its pinned verdict is {verdict}.", remedy, _blocking(pin.rulings))


def _weaker_policy(assessor: Assessor, packet: Packet, pin: Pin) -> Refusal | None:
    if gate_settings(assessor.settings).require_model and not pin.model and not assessor.options.wants_model:
        reason = "The settings require a model's assessment, and its pin has none."
        return Refusal("weaker-policy", reason, _repin(packet, "--model "))
    blocking = _blocking(settle(pin.rulings, assessor.policy, pin.waivers))
    if blocking:
        return Refusal("weaker-policy", "Its pin passed under a weaker policy than today's.", _repin(packet), blocking)
    return None


def _contradicted(assessor: Assessor, chosen: Chosen, pin: Pin) -> Refusal | None:
    rerun = assessor.by_rules(chosen, pin.waivers)
    # What a model or a command settled, the rules alone still cannot.
    settled = {(each.line, each.subject) for each in pin.rulings if each.by not in _redone(assessor)}
    checked = any(each.status is Status.HELD and each.by not in _redone(assessor) for each in pin.rulings)
    blocking = tuple(
        each
        for each in _blocking(rerun.rulings)
        if each.status is Status.VIOLATED or (each.line, each.subject) not in settled
        if not (checked and each.rule == NOTHING_CHECKED)
    )
    if not blocking:
        return None
    reason = f"The rules contradict its pin when they are run again on {str(rerun.commit)[:10]}."
    remedy = f"Commit what the packet relies on, or repair the packet. {_repin(chosen.packet)}"
    return Refusal("contradicted", reason, remedy, blocking)


def _read_again(assessor: Assessor, chosen: Chosen, pin: Pin) -> Refusal | None:
    """A gate with a model has it read a packet that none has read, or whose model's rulings have gone stale."""
    stale = _stale(assessor, chosen.packet, pin)
    if not assessor.options.wants_model or (pin.model and not stale):
        return stale
    if blocking := _blocking(assessor.assess(chosen, pin.waivers).rulings):
        reason = f"It does not pass when a model reads it on {str(assessor.ground.commit)[:10]}."
        return Refusal("contradicted", reason, f"Repair the packet. {_repin(chosen.packet, '--model ')}", blocking)
    return _stale(assessor, chosen.packet, replace(pin, rulings=tuple(one for one in pin.rulings if one.by != "model")))


def _stale(assessor: Assessor, packet: Packet, pin: Pin) -> Refusal | None:
    """A ruling that cannot be re-run stands only while all that it rested on is unchanged."""
    moved = tuple(
        ruling
        for ruling in pin.rulings
        if ruling.by not in _redone(assessor)
        and any(pin.answers.get(" ".join(each)) != answer_digest(assessor.ground, each) for each in ruling.footprint)
    )
    if not moved:
        return None
    options = "".join(sorted({"--model " if ruling.by == "model" else "--run " for ruling in moved}))
    return Refusal(
        "stale", "What a model or a command ruled on has changed since the pin.", _repin(packet, options), moved
    )


def _redone(assessor: Assessor) -> tuple[str, ...]:
    """Whose rulings this gate makes anew every time."""
    return ("rule", "command") if assessor.policy.run else ("rule",)


def _blocking(rulings: tuple[Ruling, ...]) -> tuple[Ruling, ...]:
    return tuple(ruling for ruling in rulings if ruling.blocking)
