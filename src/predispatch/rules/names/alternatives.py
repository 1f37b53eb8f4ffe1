"""Other things that a sentence may mean, when the first reading of it is wrong about the tree."""

import re
from collections.abc import Iterator

from predispatch.claims.file_names import is_test
from predispatch.claims.mentions import files_in
from predispatch.claims.names.mentions import Named, names_in
from predispatch.claims.sentences import plain
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.resolve.resolver import resolver
from predispatch.resolve.values import Symbol, Type
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.owners import Membership, membership, types_among
from predispatch.syntax.facts import TYPES
from predispatch.syntax.languages import language_of

_NEXT_IN_LIST = lazy(r"[;,+&]|[;,]? ?(?:and|or)|<br ?/?>")
# How many of the files that have a member are asked for its type.
_FILES = 20


def also_meant(case: Case, named: Named, hits: list[Excerpt]) -> Iterator[str]:
    """Files that fit as well as the one taken: those whose path ends as written, and those listed with it."""
    file = named.where.file
    if file is None:
        return
    if not case.tree.is_file(file.token.text):
        yield from dict.fromkeys(each.path for each in hits if each.path.endswith(f"/{file.token.text}"))
    end = file.token.end
    for each in files_in(case.reading.mentions_in(file.sentence)):
        if each.token.start >= end and _NEXT_IN_LIST.fullmatch(plain(file.sentence.masked[end : each.token.start])):
            end = each.token.end
            yield each.path


def has_other_choice(case: Case, named: Named, files: list[str]) -> bool:
    """In "`load()` or `read()`" the worker takes the one that is there."""
    sentence, token = named.sentence, named.token
    for other in (each for each in names_in(case.reading) if each.sentence is sentence and each is not named):
        gap = sentence.masked[min(token.end, other.token.end) : max(token.start, other.token.start)]
        if plain(gap) == "or" and any(lookup.lines_with(case.before, path, other.name) for path in files):
            return True
    return False


def on_a_namesake(case: Case, holder: str, name: str, owners: list[Type]) -> Symbol | None:
    """The member on another type of the same name. A type in a file that the task changes is the one that is meant."""
    changed = case.reading.changed_paths
    if case.packet.native or not holder[0].isupper():
        return None
    others = [
        each for each in types_among(resolver(case.before), lookup.everywhere(case, holder)) if each not in owners
    ]
    if any(symbol.unit.path in changed for each in owners for symbol in each.symbols):
        # Unless that one is in another language, which would spell the member in its own way.
        languages = {each.symbols[-1].unit.facts.language for each in owners}
        others = [each for each in others if each.symbols[-1].unit.facts.language not in languages]
    return membership(case, others, name).found if others else None


def written_in_full(case: Case, holder: str, name: str) -> Membership | None:
    """A type that has the member, and whose name has `holder` for its first or last words."""
    if case.packet.native:
        return None
    code, longer = resolver(case.before), re.compile(rf"\w+{re.escape(holder)}|{re.escape(holder)}[A-Z]\w*")
    paths = dict.fromkeys(each.path for each in lookup.sightings(case, name) if language_of(each.path))
    units = (unit for path in [each for each in paths if not is_test(each)][:_FILES] for unit in code.layers(path))
    kinds = (Symbol(unit, each) for unit in units for each in unit.facts.definitions if each.sort in TYPES)
    owners = types_among(code, [each for each in kinds if longer.fullmatch(each.definition.name)])
    return answer if owners and (answer := membership(case, owners, name)).found else None
