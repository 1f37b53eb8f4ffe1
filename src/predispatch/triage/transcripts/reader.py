"""Streaming the events of transcripts, past whatever in them cannot be read."""

import io
import json
import os
from collections import Counter
from collections.abc import Iterator
from typing import IO, AnyStr

from predispatch.core.errors import InputError
from predispatch.core.text import encoding_of
from predispatch.triage.transcripts import claude, codex
from predispatch.triage.transcripts.events import Event

# A record with images in it reaches a few megabytes.
LINE_BYTES = 64 * 2**20
# A file is given up on when this many lines at its start hold no record.
_PATIENCE = 1_000


class NotATranscript(InputError):
    pass


def transcripts_in(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders.sort()
        paths = (os.path.join(parent, name) for name in sorted(names) if name.lower().endswith((".jsonl", ".ndjson")))
        yield from filter(os.path.isfile, paths)


def read_events(path: str, skipped: Counter[str]) -> Iterator[tuple[int, Event]]:
    """Each event with its line. What had to be skipped is added to `skipped`, if the file is a transcript at all."""
    known, own = False, Counter[str]()
    try:
        with io.BufferedReader(io.FileIO(path), 2**18) as file:
            for number, line in enumerate(_lines(file), 1):
                events = _events(line, own)
                if events is not None:
                    known = True
                    for event in events:
                        yield number, event
                elif not known and number > _PATIENCE:
                    break
    except OSError as error:
        raise NotATranscript(f"cannot read this file: {error.strerror}", path) from None
    if not known:
        problem = "no line of it is a whole JSON record of Claude Code or Codex" if own else "it is empty"
        raise NotATranscript(f"this is not a transcript: {problem}", path)
    skipped.update(own)


def _lines(file: "io.BufferedReader[io.FileIO]") -> Iterator[bytes]:
    head = file.peek()[: 2**16]
    codec = encoding_of(head) or "utf-8"
    if codec.startswith(("utf-16", "utf-32")) or (b"\r" in head and b"\n" not in head):
        with io.TextIOWrapper(file, codec, "replace") as text:
            yield from (line.encode() for line in _bounded(text, "\n"))
        return
    if codec == "utf-8-sig":
        file.read(3)
    yield from _bounded(file, b"\n")


def _bounded(file: IO[AnyStr], newline: AnyStr) -> Iterator[AnyStr]:
    """Lines, of which one past the limit is cut short, so that it counts as broken."""
    while line := file.readline(LINE_BYTES):
        if len(line) == LINE_BYTES:
            while not line.endswith(newline) and (rest := file.readline(2**20)):
                line = line[:1] + rest[-1:]
        yield line


def _events(line: bytes, skipped: Counter[str]) -> list[Event] | None:
    try:
        text = line.decode()
    except UnicodeDecodeError:
        skipped["bad_bytes"] += 1
        text = line.decode("cp1252", "replace")
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        if text.strip():
            skipped["broken_lines"] += 1
        return None
    events = _read(record)
    if isinstance(record, list):  # as `claude -p --verbose --output-format json` prints them
        known = [each for each in map(_read, record) if each is not None]
        events = [event for each in known for event in each] if known else None
    if events is None:
        skipped["unknown_records"] += 1
    return events


def _read(record: object) -> list[Event] | None:
    if not isinstance(record, dict):
        return None
    events = claude.read(record)
    return codex.read(record) if events is None else events
