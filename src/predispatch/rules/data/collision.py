"""Two sources that go into one target do not share keys, so neither overwrites the other."""

from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.data.kinds import DisjointClaim
from predispatch.claims.data.loads import Load, find_loads
from predispatch.claims.data.names import column_like, spaced
from predispatch.core.claim import Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Ruling, held, violated
from predispatch.core.text import words
from predispatch.ground.data.keys import find_key, overlap
from predispatch.ground.data.readers import tables_of
from predispatch.ground.data.schema import schemas
from predispatch.ground.data.survey import survey
from predispatch.ground.data.table import Table
from predispatch.ground.footprint import unrecorded
from predispatch.rules.case import Case, Rule
from predispatch.rules.data.judge import best, claims_of, on_tables, rule_on
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import listed

_MOST_LOADS = 30
_ANY_LABEL = words("label labels name names key keys code codes category categories id")


def check(case: Case) -> Iterator[Ruling]:
    reported = set()
    for readings in (*([each] for each in _from_loads(case)), *claims_of(case, DisjointClaim)):
        ruling = best(rule_on(case, claim, on_tables(judge)) for claim in readings)
        pair = frozenset((readings[0].subject, readings[0].other))
        if ruling and (pair not in reported or readings[0].declared):
            reported.update([pair] * ruling.blocking)
            yield ruling


def _from_loads(case: Case) -> Iterator[DisjointClaim]:
    own = case.found(find_loads)[:_MOST_LOADS]
    around = case.neighbours
    others = (*around.finished(), *around.earlier(), *around.unrelated()) if own and not case.reading.shared else ()
    with unrecorded():
        before = [load for reading in others for load in find_loads(reading) if " " not in load.target and load.target]
    seen = set()
    for at, load in enumerate(own):
        for other in (*own[:at], *before):
            pair = frozenset((load.path, other.path))
            if (
                len(pair) == 2
                and pair not in seen
                and load.target.lower() == other.target.lower()
                and not (load.apart or other.apart)
            ):
                seen.add(pair)
                yield from _claim(case, load, other)


def _claim(case: Case, load: Load, other: Load) -> Iterator[DisjointClaim]:
    key = load.key or other.key or _primary_key(case, load.target)
    # Rows that are appended under no key can no longer be told apart, but none is lost.
    intent = Intent.HEDGED if not key and (load.appended or other.appended) else Intent.PRESUMED
    if load.target not in (load.path, other.path):
        claim = DisjointClaim(
            subject=load.path,
            other=other.path,
            columns=key,
            target=load.target,
            line=load.line,
            quote=load.quote,
            intent=intent,
        )
        yield from [] if load.joined and _side_by_side(case, claim) else [claim]


def _primary_key(case: Case, target: str) -> tuple[str, ...]:
    try:
        return next((each[target.lower()].key for each in schemas(case.tree).values() if target.lower() in each), ())
    except OutOfReach:
        return ()


def _side_by_side(case: Case, claim: DisjointClaim) -> bool:
    """Files with different columns are merged as a join is, and then shared keys are the point."""
    try:
        ours, theirs = (
            {name for table in tables_of(case.tree, path) for name in table.columns[1:]}
            for path in (claim.subject, claim.other)
        )
    except OutOfReach:
        return False
    return ours != theirs


def judge(case: Case, claim: DisjointClaim, table: Table) -> Ruling | None:
    reverse = replace(claim, subject=claim.other, other=claim.subject, table="")
    return rule_on(case, reverse, on_tables(lambda _, __, other: _compared(case, claim, table, other)))


def _compared(case: Case, claim: DisjointClaim, table: Table, other: Table) -> Ruling | None:
    if claim.declared and (
        ruling := lacking(case, claim, table, claim.columns) or lacking(case, claim, other, claim.columns)
    ):
        return ruling
    ours, theirs = _key(table, claim.columns), _key(other, claim.columns)
    target = f" in `{claim.target}`" if claim.target and " " not in claim.target else ""
    if not ours or len(ours) != len(theirs):
        return None  # part of the key comes from elsewhere, and may well tell the two apart
    found = overlap((table, ours), (other, theirs))
    names = listed(table.columns[at] for at in ours)
    if not found.shared:
        return held(
            claim, f"{table.name} and {other.name} share no value of {names}.", table.cite_header(), other.cite_header()
        )
    key, line, other_line = found.examples[0]
    shared = listed(", ".join(each[0]) for each in found.examples) + " among them" * (
        found.shared > len(found.examples)
    )
    return violated(
        claim,
        f"{table.name} and {other.name} share {found.shared:,} of {found.left:,} values of {names}: {shared}."
        f" Nothing tells them apart{target}, so one would "
        f"{'collide with' if claim.intent is Intent.HEDGED else 'silently overwrite'} the other.",
        table.cite_row(line, key[0]),
        other.cite_row(other_line, key[0]),
        fix="Add the source to the key, or load each file into a target of its own.",
    )


def _key(table: Table, names: tuple[str, ...]) -> list[int]:
    """The columns that the target's key is filled from. The target may call them something else."""
    meant = [column_like(name, table.columns) for name in names]
    if all(meant) and meant:
        return list(dict.fromkeys(places(table, [name for name in meant if name])))
    unknown = [name for name, column in zip(names, meant, strict=True) if not column]
    if len(unknown) > 1 or (unknown and _ANY_LABEL.isdisjoint(spaced(unknown[0]).split())) or unknown == ["id"]:
        return []
    own = find_key(table)
    if names or not own:
        return own if len(own) == len(names) else []
    # A column that is the same all through one file, such as its year, is just what may tell two apart.
    return sorted({*own, *(at for at, each in enumerate(survey(table).columns) if len(each.values or ()) == 1)})


RULE = Rule("data-collision", "Two sources that go into one target do not share keys.", check, (DisjointClaim,))
