"""What a packet says of SQL tables and their columns."""

import re
from collections.abc import Iterator

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, clauses_of, compiled
from predispatch.claims.data.kinds import SqlClaim
from predispatch.claims.data.names import list_at, quoted_names
from predispatch.claims.data.tokens import FILE, NAME, NAMES, WORD
from predispatch.claims.reading import Reading
from predispatch.core.claim import Intent
from predispatch.core.errors import OutOfReach
from predispatch.ground.data.schema import schemas
from predispatch.packet.block import Shape

TYPE_FAMILIES = {
    "integer": r"(?:big|small|tiny|medium)?(?:int|serial)(?:eger|[248])?",
    "number": r"numeric|decimal|real|float[48]?|double(?: precision)?",
    "text": r"n?(?:var)?char(?:acter)?(?: varying)?|(?:long|medium|ci)?text|string",
    "boolean": r"bool(?:ean)?",
    "time": r"timestamp(?:tz)?(?: with(?:out)? time zone)?|datetime",
    "date": r"date",
    "json": r"jsonb?",
    "uuid": r"uuid",
    "bytes": r"blob|bytea",
}
_TYPE = "|".join(TYPE_FAMILIES.values())
_NULL = r"not[- ]null(?:able)?|non-?null(?:able)?|nullable|(?:cannot|can|may) be null|allows nulls?"
_TABLE = rf"\b(?:table (?P<after>{NAME})|(?P<before>{WORD}) table\b)"
_CHANGES = (
    r"\b(?:add|creat|renam|alter|drop|remov|introduc|extend|gain|get|need|new\b|migrat\w+ (?:adds|creates)|chang|make"
    r"|widen)"
)


def find_sql(reading: Reading) -> Iterator[SqlClaim]:
    try:
        known = {name for schema in schemas(reading.ground.base).values() for name in schema}
    except OutOfReach:
        return
    if not known:
        return
    table, block = "", None
    for clause in clauses_of(reading):
        here = clause.phrase.block
        named = _tables(clause, known)
        carried = clause.phrase.part or (
            here is block and clause.search(r"^(?:it|its|the table|the column)\b|^(?:the )?" + NAME)
        )
        carried = carried or (block is not None and block.shape is Shape.HEADING and block.text in here.headings[:1])
        changes = clause.search(_CHANGES) or stance.supposed(clause.text) or clause.search(FILE)
        if not changes:
            yield from _qualified(clause, known)
        if len(named) == 1 or (not named and carried and table):
            table, block = ("" if changes else named[0], here) if named else (table, block)
            yield from _of_table(clause, table, known) if table and not changes else ()
        elif not clause.phrase.part:
            table = ""


def _tables(clause: Clause, known: set[str]) -> list[str]:
    names = []
    for found in compiled(
        rf"{_TABLE}|(?P<bare>{NAME})(?= (?:has|holds|contains)\b.*\bcolumn)|\bcolumns? (?:of|in|on) (?P<owner>{NAME})"
    ).finditer(clause.text):
        word = clause.cased(found, found.lastgroup or 0)
        name = clause.lexicon.value(word).rpartition(".")[2]
        existing = name != word and re.search(r"\bexisting (?:\w+ )?$", clause.text[: found.start()])
        if name.lower() in known or (existing and re.fullmatch(r"\w+", name)):
            names.append(name)
    return list(dict.fromkeys(names))


def _of_table(clause: Clause, table: str, known: set[str]) -> Iterator[SqlClaim]:
    if table.lower() not in known:
        yield SqlClaim(subject=table, **clause.place())
        return
    listed: list[str] = []
    for found in compiled(
        rf"\b(?:columns?|the field)(?: (?:of|in) (?:the )?\w+(?: table)?)?(?: (?:are|named|called"
        rf"|include))?:? ?\(?(?={NAME}|\w+_\w)"
        rf"|(?=(?:{NAMES}) (?:\w+ )?columns?\b)"
        rf"|(?:table|^it) (?:already )?(?:has|holds|contains|stores):? (?={NAME}(?:,| and| \())"
    ).finditer(clause.text):
        before = clause.text[: found.start()]
        if (
            not stance.denied(before)
            and not stance.illustrated(before)
            and not re.search(r"\b(?:will|should|must)\b", before)
        ):
            listed += [name for name in list_at(clause, found.end())[0] if re.fullmatch(r"\w+", name) and name != table]
    listed = [name for name in dict.fromkeys(listed) if not compiled(_TYPE).fullmatch(name.lower())]
    if listed:
        yield SqlClaim(subject=table, columns=tuple(listed), **clause.place())
    for found in compiled(NAME).finditer(clause.text):
        name = clause.lexicon.value(found[0])
        if name != table and re.fullmatch(r"\w+", name) and (fields := _traits(clause, found)):
            intent = Intent.PRESUMED if name in listed or clause.phrase.part or found.start() < 20 else Intent.MENTIONED
            yield SqlClaim(subject=table, columns=(name,), **fields, **clause.place(intent))  # type: ignore[arg-type]


def _qualified(clause: Clause, known: set[str]) -> Iterator[SqlClaim]:
    """`users.email`, which may as well be code unless the words say that it is a column."""
    for found in compiled(NAME).finditer(clause.text):
        table, _, column = clause.lexicon.value(found[0]).partition(".")
        if table.lower() in known and re.fullmatch(r"\w+", column) and not stance.denied(clause.text[: found.start()]):
            fields = _traits(clause, found)
            said = re.match(r" column", clause.text[found.end() :]) or clause.text[: found.start()].endswith("column ")
            intent = Intent.PRESUMED if said or fields else Intent.MENTIONED
            yield SqlClaim(subject=table, columns=(column,), **fields, **clause.place(intent))  # type: ignore[arg-type]


def _traits(clause: Clause, name: re.Match[str]) -> dict[str, object]:
    """The type and the nullability that stand right by a column's name."""
    trait = rf"(?:{_NULL}|{_TYPE}|{NAME})\b(?:\([\d, ]*\))?"
    after = compiled(
        rf"(?: column)?(?: (?:of|in|on) (?:the )?\w+(?: table)?)?(?:(?: is|:| ?\() ?(?:an? |of type |declared "
        rf"|stored as )*| (?=can|may|allows))({trait}(?:,? (?:and )?{trait}){{0,3}})"
    ).match(clause.text, name.end())
    before = compiled(rf"\b(?:an?|the) ((?:(?:{_NULL}|{_TYPE}),? ){{1,3}})(?:column )?$").search(
        clause.text[: name.start()]
    )
    said = " ".join(each[1] for each in (before, after) if each)
    said = compiled(NAME).sub(lambda letter: " ".join(quoted_names(clause, letter[0])).lower(), said)
    fields: dict[str, object] = {}
    if null := compiled(_NULL).search(said):
        fields["nullable"] = not re.match(r"no|cannot", null[0])
    if kind := compiled(rf"(?<![\w.'\"])(?:{_TYPE})(?![\w.'\"])").search(said):
        fields["type"] = kind[0]
    return fields
