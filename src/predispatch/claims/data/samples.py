"""Code blocks that show a data file, and the reader calls that say how it is to be read."""

import json
import re
from collections.abc import Iterator
from typing import Any

from predispatch.claims.data.clause import Clause, Said
from predispatch.claims.data.kinds import (
    ColumnsClaim,
    DecimalClaim,
    EncodingClaim,
    HeaderClaim,
    Readings,
    SampleClaim,
    SeparatorClaim,
)
from predispatch.claims.data.tokens import FILE, NAME
from predispatch.claims.reading import Reading
from predispatch.core.change import Role
from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.ground.data.cells import Sort, sort_of
from predispatch.ground.data.delimited import find_separator, sample_rows
from predispatch.ground.data.document import parse_data
from predispatch.ground.data.formats import Format, format_of
from predispatch.ground.data.header import find_header
from predispatch.packet.block import Block

_SHOWS = (
    r"\b(?:looks?|shaped?|structured?|form(?:at(?:ted)?)?|layout|laid out|envelope|wrap(?:s|ped)|sample|example|excerpt"
    r"|begins?|starts?|opens|first (?:\w+ )?(?:rows?|lines?|records?|entry)|header|reads|follows|contains|holds"
    r"|contents"
    r"|schema|like|is|are|has)\b[^.]{0,60}[:.]?$"
)
_NOT_AS_IT_IS = r"\b(?:after|updated?|should|becomes?|now|run|command|usage|call|suggested|proposed|desired|planned)\b"
_RECORD = (
    r"\b(?:each|every|one|an?|first|single|typical|sample|example|per) (?:\w+ )?(?:record|entry|element|item|row|line"
    r"|object)\b|\b(?:records|entries|rows|lines|items) (?:look|are shaped|have)"
)
_CALL = lazy(r"""\b(?:read_csv|read_table|scan_csv|open)\(\s*+["']([^"'\n]++)["']((?:[^()]|\([^()]*+\)){0,600})""")
_ARGUMENT = lazy(
    r"""\b(sep|delimiter|separator|encoding|decimal|usecols|header) ?= ?(?:r?["']([^"']*)["']|(\[[^\]]*\]|None))"""
)


def shown(clause: Clause, block: Block) -> Iterator[Readings]:
    """`clause` is the last before the code block."""
    language = block.info.lower().partition(" ")[0]
    bare = clause.search(rf"^(?:input: |the file )?{FILE}:?$") and _only_shown(clause)
    ends = clause.stated(r"\W*$") if bare or clause.search(_SHOWS) else ()
    said = next(iter(ends), None)
    if said is None or clause.search(_NOT_AS_IT_IS):
        return
    place = {"line": block.line + 1, "quote": " ".join(block.text.split())[:200]}
    if said.document and language in ("json", "jsonc", "json5", "jsonl", "ndjson", "yaml", "yml", "toml", "text", ""):
        level = "record" if clause.search(_RECORD) or clause.search(NAME) else "any"
        if sample := _as_json(block.text, language):
            yield from _placed(said, SampleClaim, place, sample=sample, level=level)
    elif language in ("csv", "tsv", "text", "txt", "") and all(
        format_of(each) is Format.DELIMITED for each in said.topic.paths
    ):
        yield from _delimited(said, block, place)


def _only_shown(clause: Clause) -> bool:
    """A plan puts a settings file's name over the text that it is to get, and a data file's over a sample."""
    return clause.reading.packet.native or all("data" in path.split("/") for path in clause.paths)


def _placed(said: Said, kind: type[Claim], place: dict[str, Any], **fields: Any) -> Iterator[Readings]:
    return said.claims(kind, place, sure=not said.topic.rival, **fields)


def _as_json(text: str, language: str) -> str:
    if language not in ("yaml", "yml", "toml"):
        return text if re.match(r'\s*+(?://[^\n]*+\s*+)*+[\[{"]', text) else ""
    try:
        whole = re.sub(r"(?m)^[ \t-]*(?:\.\.\.|…)[ \t]*$", "", text)
        aliased = re.search(r"(?<!\S)\*\w", whole)
        return (
            ""
            if aliased
            else json.dumps(parse_data(whole, Format.TOML if language == "toml" else Format.YAML), default=str)
        )
    except (ValueError, TypeError, RecursionError):
        return ""


def _delimited(said: Said, block: Block, place: dict[str, Any]) -> Iterator[Readings]:
    lines = [line + "\n" for line in block.text.split("\n") if line.strip(" .…")]
    try:
        separator = find_separator(lines, "")
    except OutOfReach:
        return
    if separator is None or lines[0].startswith(("$", "|", "{", "[")):
        return
    rows = sample_rows(lines, separator)
    header = find_header(rows)
    yield from _placed(said, SeparatorClaim, place, separator=separator)
    if header.present or (header.present is None and said.clause.search("header|begins|starts|first")):
        names = tuple(name for name in header.columns if name.strip(".…") and not name.startswith("column "))
        yield from _placed(said, ColumnsClaim, place, columns=names)
    if any(sort_of(cell) is Sort.COMMA for _, cells in rows for cell in cells):
        yield from _placed(said, DecimalClaim, place, mark=",")


def arguments(clause: Clause) -> Iterator[Readings]:
    """ "Read it with `sep=";"`"."""
    for said in clause.stated(NAME):
        code = said.value(0)
        if not _CALL.search(code) and not re.search(r"\bto_\w+\(|write|dump", code) and not said.document:
            for kind, fields in _options(code):
                yield from said.claims(kind, **fields)


def calls(reading: Reading) -> Iterator[Readings]:
    """`read_csv("data/a.csv", sep=";")`, in a code block or in backticks."""
    texts = [(each.line, each.text) for each in reading.snippets if each.role is not Role.EXAMPLE]
    texts += [(each.line, span.text) for each in reading.sentences for span in each.spans]
    for first, text in texts:
        for call in _CALL.finditer(text) if "sv" in text else ():
            path = reading.path_of(call[1]) if format_of(call[1]) is Format.DELIMITED else None
            if path and reading.ground.is_file(path) and not re.search(r"""["'][wax][bt+]?["']|names ?=""", call[2]):
                place = {"line": first + text.count("\n", 0, call.start()), "quote": " ".join(call[0].split()) + ")"}
                yield from ((kind(subject=path, **place, **fields),) for kind, fields in _options(call[2]))  # type: ignore[arg-type]


def _options(code: str) -> Iterator[tuple[type[Claim], dict[str, Any]]]:
    for name, text, other in _ARGUMENT.findall(code):
        if name == "encoding" and text:
            # `utf-8-sig` reads a file with no mark just as well.
            yield EncodingClaim, {"encoding": re.sub(r"[-_]sig$", "", text.lower())}
        elif name == "decimal" and text in (",", "."):
            yield DecimalClaim, {"mark": text}
        elif name == "usecols":
            yield ColumnsClaim, {"columns": tuple(re.findall(r"""["']([^"']+)["']""", other))}
        elif name == "header" and other == "None" and "skip" not in code:
            yield HeaderClaim, {"present": False}
        elif name in ("sep", "delimiter", "separator") and text in (",", ";", "|", "\\t"):
            yield SeparatorClaim, {"separator": text.replace("\\t", "\t")}
