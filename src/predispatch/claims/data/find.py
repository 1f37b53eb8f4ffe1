"""Every claim that a packet's prose, tables and samples make about data files and their folders."""

from collections.abc import Iterator
from itertools import pairwise

from predispatch.claims.data import columns, counts, dialect, inputs, loads, nesting, samples, structure, values
from predispatch.claims.data.clause import Clause, clauses_of
from predispatch.claims.data.kinds import Readings
from predispatch.claims.data_signs import is_data
from predispatch.claims.reading import Reading
from predispatch.ground.data.formats import DOCUMENTS, format_of
from predispatch.ground.tree import Kind
from predispatch.packet.block import Shape

# Each finder, with the words of which a clause must hold one for it to be worth running.
_FINDERS = (
    (dialect.encodings, ""),
    (dialect.separators, "separat delimit split divid sep semi tab pipe between"),
    (dialect.headers, "head skip names title preamble comment metadata banner"),
    (dialect.decimals, ""),
    (columns.columns, ""),
    (counts.rows, ""),
    (values.values, ""),
    (values.nulls, ""),
    (structure.keys, "uniq key identif repeat duplicate once row record line entry observation"),
    (structure.layouts, "column wide long pivot"),
    (structure.grids, "grid panel matrix cross cartesian every each all missing"),
    (structure.joins, ""),
    (loads.disjoint, "overlap collide clash disjoint distinct share common across both"),
    (samples.arguments, ""),
)


def find_claims(reading: Reading) -> Iterator[Readings]:
    yield from samples.calls(reading)
    files = any(is_data(each.path) for each in reading.mentions)
    if files or any(each.folder for each in reading.mentions):
        clauses = clauses_of(reading)
        yield from dict.fromkeys(readings for clause in clauses for readings in _in_clause(clause))
        last = {id(clause.phrase.block): clause for clause in clauses}
        for lead, block in pairwise(reading.blocks):
            if block.shape is Shape.FENCE and id(lead) in last and last[id(lead)].paths:
                yield from samples.shown(last[id(lead)], block)


def _in_clause(clause: Clause) -> Iterator[Readings]:
    yield from counts.folders(clause)
    if not clause.paths:
        return
    yield from inputs.inputs(clause)
    there = [path for path in clause.paths if clause.reading.ground.kind(path) is not Kind.OUTSIDE]
    if any(format_of(path) in DOCUMENTS for path in there):
        yield from nesting.nesting(clause)
    for finder, cues in _FINDERS if there else ():
        if not cues or any(cue in clause.text for cue in cues.split()):
            yield from finder(clause)
