"""The queue, for people and for programs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from predispatch.assess.wire import ruling_json
from predispatch.core.text import counted
from predispatch.queue.api import Added
from predispatch.queue.records import Entry, Event, Lease, Listing, Pause, State
from predispatch.report.json_output import error_json, refusal_json
from predispatch.report.styled import Line
from predispatch.report.text import ruling_lines

STYLES = {
    State.DONE: "green",
    State.RUNNING: "cyan",
    State.STALE: "yellow",
    State.RECUT: "red",
    State.BLOCKED: "red",
    State.AWAITING_APPROVAL: "magenta",
}
_OUTCOMES = {"added": "green", "replaced": "green", "refused": "bold red", "cancelled": "yellow"}


def time_json(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds") if moment else None


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}"


def added_json(added: Added) -> dict[str, Any]:
    packets = [{**vars(each), "refusal": refusal_json(each.refusal)} for each in added.packets]
    return {"packets": packets, "errors": [error_json(each) for each in added.errors]}


def added_lines(added: Added) -> Iterator[Line]:
    for each in added.packets:
        for ruling in each.refusal.rulings if each.refusal else ():
            yield from ruling_lines(each.source, ruling)
        why = f": {each.refusal.reason} {each.refusal.remedy}" if each.refusal else ""
        yield ((f"{each.outcome:<9}", _OUTCOMES.get(each.outcome, "dim")), f" {each.id}{why}")


def lease_json(lease: Lease) -> dict[str, Any]:
    packet = lease.packet
    return {
        "id": packet.key,
        "lease": lease.token,
        "sha256": packet.sha256,
        "text": packet.text,
        "commit": lease.commit,
        "tier": packet.tier,
        "attempt": lease.attempt,
        "seconds": lease.seconds,
    }


def pause_json(pause: Pause | None) -> dict[str, Any] | None:
    return {"reason": pause.reason, "until": time_json(pause.until)} if pause else None


def pause_text(pause: Pause) -> str:
    until = local_time(pause.until) if pause.until else "`predispatch queue resume`"
    return f"Paused until {until}: {pause.reason}"


def listing_json(listing: Listing) -> dict[str, Any]:
    packets = [
        {
            **vars(each),
            "rulings": [ruling_json(ruling) for ruling in each.rulings],
            "failures": [
                {
                    "at": time_json(failure.at),
                    "class": failure.kind,
                    "fingerprint": failure.fingerprint,
                    "excerpt": failure.excerpt,
                    "output": failure.output,
                }
                for failure in each.failures
            ],
        }
        for each in listing.packets
    ]
    return {"paused": pause_json(listing.paused), "packets": packets}


def listing_lines(listing: Listing) -> Iterator[Line]:
    if listing.paused:
        yield ((pause_text(listing.paused), "bold yellow"),)
    yield from entry_lines(listing.packets)
    states = Counter(each.state for each in listing.packets)
    tally = ", ".join(f"{states[state]:,} {state}" for state in State if states[state])
    yield ((f"{counted(len(listing.packets), 'packet')}: {tally}." if tally else "The queue is empty.", "bold"),)


def entry_lines(entries: Sequence[Entry]) -> Iterator[Line]:
    state_width = max((len(each.state) for each in entries), default=0)
    id_width = max((len(each.id) for each in entries), default=0)
    for each in entries:
        state = (f"{each.state:<{state_width}}", STYLES.get(each.state, ""))
        yield (state, f"  {each.id:<{id_width}}  {each.attempts}/{each.max_attempts}  ", (each.reason, "dim"))
        for number, failure in enumerate(each.failures if each.state in (State.RECUT, State.BLOCKED) else (), 1):
            yield (f"{'':<{state_width}}  failure {number} ({failure.kind}, {failure.fingerprint}): {failure.excerpt}",)


def history_json(events: Sequence[Event]) -> dict[str, Any]:
    return {"events": [{**vars(each), "at": time_json(each.at)} for each in events]}


def history_lines(events: Sequence[Event]) -> Iterator[Line]:
    for each in events:
        what = f"  {each.packet or 'the queue'}" + (f": {each.reason}" if each.reason else "")
        yield ((f"{local_time(each.at)}  {each.actor}  ", "dim"), (f"{each.action:<11}", "bold"), what)
