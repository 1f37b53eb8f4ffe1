"""A citation that leads nowhere near what its words name, or the code under it shows, in any file that it may mean."""

from contextlib import suppress

from predispatch.claims.citations import Citation, find_citations, find_loose_citations
from predispatch.claims.file_names import is_source
from predispatch.claims.names.mentions import names_in
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.path_tokens import Lines
from predispatch.core.errors import OutOfReach
from predispatch.core.records import frozen
from predispatch.rules.case import Case
from predispatch.rules.names.lines import declares
from predispatch.rules.paths.named_code import Clue, clues_of, sightings, tells
from predispatch.rules.paths.shown_code import Stretch, is_far, quoted_below

_FILES = 20  # a citation that may mean more than these is left alone
_RARE = 4  # lines. A commoner name is near any line by chance, so it must be closer.
_NEAR, _CLOSE = 30, 3

Seen = dict[Clue, list[Stretch]]


@frozen
class Astray:
    path: str
    stretch: Stretch
    clue: Clue | None = None  # None for a code block


def astray(case: Case, citation: Citation) -> Astray | None:
    every = (*case.found(find_citations), *case.found(find_loose_citations))
    together = [each for each in every if each.sentence is citation.sentence]
    cited = tuple(pair for each in together if each.file.path == citation.file.path for pair in each.lines)
    clues, paths = list(clues_of(citation, together)), _files(case, citation)
    found: list[Astray] = []
    for path in paths if len(paths) <= _FILES else ():
        with suppress(OutOfReach):
            lines = case.before.lines(path)
            seen = _deciding({each: at for each in clues if (at := sightings(each, lines))}, lines, cited)
            shown = quoted_below(case, citation, path, every)
            near = not is_far(case, path, shown, cited, _NEAR) if shown else _is_near(case, path, seen, cited)
            if near:
                return None
            if not citation.inferred or cited[0][0] <= len(lines):
                found += [Astray(path, shown)] if shown else _best(path, lines, seen, cited)
    if not found or _has_own_name(case, citation, clues):
        return None
    return None if citation.inferred and _fits_elsewhere(case, found[0], cited) else found[0]


def _files(case: Case, citation: Citation) -> list[str]:
    """A guessed file must be code, since documents quote each other."""
    named = [each for each in case.reading.mentions if is_source(each.path)] if citation.inferred else []
    paths = (path for each in (citation.file, *named) for path in (each.path, *each.place.others))
    there = (each for each in dict.fromkeys(paths) if case.tree.is_file(each) and case.before.is_file(each))
    return [each for each in there if is_source(each) or not citation.inferred]


def _deciding(seen: Seen, lines: list[str], cited: Lines) -> Seen:
    """Quoted code says more than any name, and a distinct name more than a word."""
    quoted = {clue: at for clue, at in seen.items() if clue.own and not clue.is_name}
    distinct = {
        clue: at
        for clue, at in seen.items()
        if len(at) <= _RARE or is_code_like(clue.text) or any(declares(clue.text, lines[first - 1]) for first, _ in at)
    }
    starts = [line for first, _ in cited for line in lines[first - 1 : first]]
    return distinct if any(declares(clue.text, line) for clue in seen for line in starts) else quoted or distinct


def _is_near(case: Case, path: str, seen: Seen, cited: Lines) -> bool:
    if any(
        not is_far(case, path, each, cited, _CLOSE if len(at) > _RARE else _NEAR) for at in seen.values() for each in at
    ):
        return True
    # "`extra_headers`" may stand for `extraHeaders`, or for `getExtraHeaders`.
    lines = case.before.lines(path)
    there = "".join(line for first, last in cited for line in lines[max(first - _CLOSE - 1, 0) : last + _CLOSE])
    return any(clue.own and _squeezed(clue.text) in _squeezed(there) for clue in seen)


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def _best(path: str, lines: list[str], seen: Seen, cited: Lines) -> list[Astray]:
    """Of the clues that a file has: a definition, or else the rarest."""
    ranked = []
    for clue, at in seen.items():
        for each in (each for each in at if tells(clue, lines[each[0] - 1]) and (is_source(path) or not clue.is_name)):
            defines = clue.is_name and declares(clue.text, lines[each[0] - 1])
            if defines or len(at) <= _RARE:
                ranked.append(((not defines, len(at), abs(each[0] - cited[0][0])), Astray(path, each, clue)))
    return [min(ranked, key=lambda each: each[0])[1]] if ranked else []


def _has_own_name(case: Case, citation: Citation, clues: list[Clue]) -> bool:
    """Then it is for `name-line`."""
    names = {each.text for each in clues}
    placed = (each.where.citation for each in names_in(case.reading) if each.name in names)
    return any(each and (each.line, each.start) == (citation.line, citation.start) for each in placed)


def _fits_elsewhere(case: Case, found: Astray, cited: Lines) -> bool:
    """The citation may be of a file that the task does not name."""
    hits = case.tree.search(found.clue.text, ".", ":!*.md") if found.clue else ()
    others = (each.line for each in hits if each.path not in (found.path, case.packet.source))
    return any(first - _NEAR <= at <= last + _NEAR for at in others for first, last in cited)
