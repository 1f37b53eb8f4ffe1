"""Waivers: kept apart from pins, so that they survive re-pinning."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from predispatch.assess.stored import read_record, record_path, write_record
from predispatch.assess.verdict import Waiver
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling, Status
from predispatch.core.validate import validate
from predispatch.packet.model import Files

VERSION = 1


@frozen
class _Stored:
    waivers: tuple[Waiver, ...]


def read_waivers(files: Files, key: str) -> tuple[Waiver, ...]:
    path = record_path("waivers", key)
    record = read_record(files, path, VERSION)
    return validate(_Stored, record, path).waivers if record else ()


def write_waivers(root: Path | None, key: str, waivers: Sequence[Waiver]) -> None:
    record = {"schema": VERSION, "packet": key, "waivers": [asdict(each) for each in waivers]}
    write_record(root, record_path("waivers", key), record)


def pick_ruling(rulings: Iterable[Ruling], name: str) -> Ruling:
    """The one ruling that a person means: by its id, or by its rule, subject or line if that is enough."""
    open_ = {ruling.id: ruling for ruling in rulings if ruling.status is not Status.HELD}
    fits = [
        each
        for each in open_.values()
        if name
        in (each.id, each.rule, each.subject, str(each.line), f"{each.rule}:{each.subject}", f"{each.rule}:{each.line}")
    ]
    fits = [each for each in fits if each.blocking] or fits
    if len(fits) == 1:
        return fits[0]
    if not open_:
        raise InputError("there is nothing to waive: every claim holds")
    listing = "".join(
        f"\n  {each.id}  {each.rule}  line {each.line}  {each.subject}" for each in (fits or [*open_.values()])[:20]
    )
    raise InputError(f"`{name}` names {'several rulings' if fits else 'no ruling'}. Give the id of one:{listing}")
