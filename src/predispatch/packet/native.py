"""Native packets: markdown with front matter that gives an `id` and a `goal`."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from predispatch.core.errors import InputError
from predispatch.core.limits import SUPPLIED_BYTES
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.validate import Location, key_line, validate
from predispatch.packet.block import Block, Shape
from predispatch.packet.front_matter import TOML, FrontMatter, find_front_matter, parse_front_matter
from predispatch.packet.markdown import scan
from predispatch.packet.model import NATIVE, Declared, Invariant, Packet, Plan, Reader, Requirement, Source

SUPPLIED = "supplied"

_ID = lazy(r"\w[\w.-]{0,99}")
_INVARIANT_KEYS = ("id", "assert", "critical", "decided_by")
_OUR_KEYS = ("goal", "requires", "invariants", "claims", "spec_commit")


def is_native(source: Source) -> bool:
    """Other tools put front matter on markdown too. A broken packet must still count, or its error would be hidden."""
    front = find_front_matter(source)
    if front is None:
        return False
    keys = {line.partition(":")[0] for line in front.text.split("\n")}
    if front.fence == TOML:
        return not key_line(front.text, "title") or any(key_line(front.text, key) for key in ("id", *_OUR_KEYS))
    return ("id" in keys and not keys.isdisjoint(_OUR_KEYS)) or keys - {"---", ""} in ({"id"}, {"goal"})


def read(source: Source) -> Plan | None:
    front = find_front_matter(source)
    if front is None or not is_native(source):
        return None
    from predispatch.packet.header import Header

    data = parse_front_matter(front, source)
    header = validate(Header, data, source.path, lambda location: _line_of(front, location))
    if not _ID.fullmatch(header.id):
        raise InputError("`id` may hold only letters, digits, dots and dashes", source.path, front.line_of("id"))
    known = [each.name for each in fields(Header)]
    goal = Block(Shape.PARAGRAPH, front.line_of("goal"), front.line_of("goal"), header.goal, tags=("goal",))
    packet = Packet(
        id=header.id,
        key=header.id,
        source=source.path,
        format=NATIVE,
        title=header.goal,
        text=source.text,
        line=1,
        end=len(source.lines),
        blocks=(goal, *scan(source.lines, front.end)),
        requires=tuple(Requirement(name, name, front.line_of("requires")) for name in header.requires),
        invariants=tuple(
            Invariant(
                each.id or str(at + 1),
                each.statement,
                _line_of(front, ("invariants", at, "assert")),
                each.critical,
                each.decided_by,
            )
            for at, each in enumerate(header.invariants)
        ),
        declared=tuple(Declared(table, _line_of(front, ("claims", at))) for at, table in enumerate(header.claims)),
        forbidden_paths=_paths(header.forbidden_paths),
        deletable_paths=_paths(header.deletable_paths),
        spec_path=header.spec_path.replace("\\", "/") or None,
        spec_commit=header.spec_commit or None,
        tier=header.tier,
        reviewer=header.reviewer,
        gate=header.gate,
        max_attempts=header.max_attempts,
        supplied=_supplied(source, header.id),
        extra={key: value for key, value in data.items() if key not in known},
    )
    warnings = [*_near_misses(source, front, data, known)]
    for table in data.get("invariants") or ():
        warnings += _near_misses(source, front, table, [*_INVARIANT_KEYS])
    return Plan(source=source.path, format=NATIVE, text=source.text, packets=(packet,), warnings=tuple(warnings))


def _paths(paths: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(path.replace("\\", "/").removeprefix("./") for path in paths)


def _line_of(front: FrontMatter, location: Location) -> int:
    """Follows a location such as ("invariants", 2, "assert") down the text."""
    if not location:
        return front.first
    line = front.line_of(location[0])
    if len(location) > 1 and isinstance(location[1], int):
        lines = front.text.split("\n")
        opens = f"[[{location[0]}]]" if front.fence == TOML else "- "
        entries = [index + 1 for index in range(line - 1, len(lines)) if lines[index].lstrip().startswith(opens)]
        line = entries[location[1]] if location[1] < len(entries) else line
    return (key_line(front.text, location[2], line - 1) or line) if len(location) > 2 else line


def _near_misses(source: Source, front: FrontMatter, table: Mapping[str, Any], known: list[str]) -> Iterator[str]:
    for key in table:
        if key not in known:
            meant = ["requires"] if key in ("depends_on", "dependencies") else nearest(str(key), known)
            for name in meant:
                yield f"{source.path}:{front.line_of(key)}: unknown key `{key}`. Did you mean `{name}`?"


def _supplied(source: Source, packet_id: str) -> dict[str, bytes]:
    folder = posixpath.join(posixpath.dirname(source.path), SUPPLIED, packet_id)
    files, room = {}, SUPPLIED_BYTES
    for path in source.files.under(folder):
        data = files[path[len(folder) + 1 :]] = source.files.read(path) or b""
        room -= len(data)
        if room < 0:
            limit = f"{SUPPLIED_BYTES // 2**20} MiB, the limit for a packet"
            raise InputError(f"the files under {folder}/ come to more than {limit}. Commit large ones.", source.path)
    return files


READER = Reader(NATIVE, read)
