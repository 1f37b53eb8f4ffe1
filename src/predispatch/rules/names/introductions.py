"""Whether anything in a whole plan brings a name in, before the plan builds on it."""

import posixpath
import re

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.hints import makes_in_words
from predispatch.claims.names.footing import Footing, footing
from predispatch.claims.names.mentions import Named, makes, names_in
from predispatch.claims.names.use import Use
from predispatch.claims.reading import Reading
from predispatch.core.change import Role
from predispatch.core.patterns import lazy
from predispatch.core.text import has_word
from predispatch.ground.footprint import unrecorded
from predispatch.rules.case import Case
from predispatch.rules.names.lines import declared, may_define
from predispatch.rules.names.promises import is_made_as_file, squashed

_IMPORT = lazy(r"\s*+(?:import|from|use|export \{)\s")


def is_introduced(case: Case, named: Named, name: str) -> bool:
    with unrecorded():
        every = case.once(family_of)
        readings = [each for each in every if any(name in block.text for block in each.blocks)]
        if any(each.packet.source != case.packet.source for each in readings):
            return True
        said = [each for reading in readings for each in names_in(reading) if name in each.token.parts]
        firm = footing(named) is Footing.BUILT_ON
        # What follows "Update `load`" tells what `load` becomes.
        until = min(each.line for each in (named, *said) if footing(each) is Footing.BUILT_ON) if firm else None
        # A list that describes a thing does not bring it in, if the thing is to be removed.
        return (
            any(_brings_in(each, name, 0 if named.use is Use.REMOVED else until) for each in said)
            or any(_shows_as_new(each, name, until) for each in readings)
            or (not firm and _has_new_home(case, name))
            or (not firm and _is_written_out(case, name))
            or any(is_made_as_file(each, name) or makes_in_words(each, name) for each in every)
        )


def creates_code(case: Case) -> bool:
    """Whatever such a plan speaks of may be in a module that it creates. One that names no code may create any."""
    code = _changed_code(case)
    return not (code and all(map(case.tree.exists, code)))


def _has_new_home(case: Case, name: str) -> bool:
    """`reset_tide_cache` is probably in the new `tide_cache.py`."""
    stems = (posixpath.basename(path).partition(".")[0] for path in _changed_code(case) if not case.tree.exists(path))
    return any(squashed(stem) in squashed(name) for stem in stems if len(stem) > 3)


def _changed_code(case: Case) -> list[str]:
    paths = {path for each in case.once(family_of) for path in each.changed_paths}
    return [path for path in sorted(paths) if is_source(path) and not is_test(path)]


def _brings_in(named: Named, name: str, until: int | None) -> bool:
    if named.name != name:  # it is the holder, which "Add `Gauge.read`" may or may not take as known
        return makes(named) and (until is None or named.line <= until)
    outright = makes(named) or named.use is Use.ABSENT
    if until is not None and not outright and named.after.startswith("→"):
        return False  # a step in a flow, which may as well be there already
    return footing(named) is Footing.INTRODUCED and (outright or until is None or named.line < until)


def _shows_as_new(reading: Reading, name: str, until: int | None) -> bool:
    """An import is for the rules on code to check."""
    bound = re.compile(rf"['\"]{re.escape(name)}['\"]|\b{re.escape(name)}\??(?::(?!:)| ?:?=(?!=))")
    for snippet in (each for each in reading.snippets if name in each.text and each.role is not Role.OLD):
        above = until is None or snippet.line < until
        for line in (each for each in snippet.text.split("\n") if has_word(name, each)):
            if _IMPORT.match(line) or (above and (may_define(name, line) or bound.search(line))):
                return True
    return False


def _is_written_out(case: Case, name: str) -> bool:
    """Code may stand outside a fence, or in a part of the plan that belongs to no task."""
    lines = (each for each in case.reading.bearings.text.split("\n") if has_word(name, each))
    return any(_IMPORT.match(each) or name in declared(each[:200]) for each in lines)


def family_of(case: Case) -> list[Reading]:
    near = case.neighbours
    groups = (near.shared(), near.earlier(), near.finished(), near.later(), near.unrelated())
    return list(dict.fromkeys((case.reading, *(each for group in groups for each in group))))
