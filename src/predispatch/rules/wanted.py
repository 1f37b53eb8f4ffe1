"""Cheap tests of whether a group of rules could rule on anything in a packet's text.

Each says yes whenever its group would make a ruling, so leaving the group out changes nothing but the time.
"""

from predispatch.claims.commands.searches import find_searches
from predispatch.claims.counts import find_counts
from predispatch.claims.data_signs import is_data, is_only_listed, speaks_of_folder, speaks_of_sql
from predispatch.claims.mentions import Mention
from predispatch.claims.queries import find_queries
from predispatch.core.patterns import lazy
from predispatch.ground.globs import is_glob
from predispatch.ground.ignore import ignored_by
from predispatch.ground.tree import Kind
from predispatch.rules.case import Case

_DELIMITED = lazy(r"\.(?:[ctp]sv|tab)\b")


def data(case: Case) -> bool:
    reading = case.reading
    texts = (*(each.text for each in reading.blocks), *(each.text for each in reading.snippets))
    if any("sv" in text and _DELIMITED.search(text.lower()) for text in texts):
        return True  # a reader's call, such as `read_csv`, says how its file is written
    return speaks_of_folder(reading) or any(_may_be_described(case, each) for each in reading.mentions)


def _may_be_described(case: Case, mention: Mention) -> bool:
    path, reading = mention.path, case.reading
    if is_glob(path):
        return is_data(path) or any(map(is_data, reading.ground.glob(path)))
    if not is_data(path):
        return False
    if reading.packet.native or reading.boundary.closed or "data" in path or _DELIMITED.search(path.lower()):
        return True
    if case.before.kind(path) is Kind.MISSING:
        # There is nothing to measure. All that could be said is that it is out of reach.
        return not case.after.exists(path) and ignored_by(case.tree, path) is not None
    return not is_only_listed(reading, mention)


def sql(case: Case) -> bool:
    return speaks_of_sql(case.reading) or bool(case.found(find_queries))


def counts(case: Case) -> bool:
    return bool(case.found(find_counts) or case.found(find_searches))


def sandboxed(case: Case) -> bool:
    """A command is run only if it is declared, and a linter only on a planted file."""
    return bool(case.packet.supplied)
