"""The code that the words around a citation speak of, however the sentence joins the two."""

from collections.abc import Iterator, Sequence

from predispatch.claims import cues
from predispatch.claims.citations import Citation
from predispatch.claims.file_names import has_file_name
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.sentences import plain
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import has_word
from predispatch.rules.names.lines import block_end, declares, is_comment
from predispatch.rules.paths.shown_code import Stretch

_REACH = 100  # characters either side of a citation
_BESIDE = 60  # characters of plain text between a citation and what it is of
_APART = lazy(r";|\+ |^and$|¤[^¤]++¤|\b(?:uses|holds)\b")
_WORD = lazy(r"[\w./-]++")
_NAME = lazy(r"[^\W\d][\w-]{2,}+")
_ONE_NAME = lazy(r"[\w.:]++(?:\(\))?")
_ONE_RUN = lazy(r"[\s,/+&]*+(?:and )?")
_OTHER_LINE = lazy(r"[^\n,;]{0,16}?[(~:]\d{2}")
_IMPORT = lazy(r"\s*+(?:import|from|use) ")
_NEW = lazy(r"(?:\b(?:add|insert|new|with|to|use|using|like|via)(?: (?:the|an?|new)){0,3}|→|->)$")
_ADDED_TO = lazy(r"\b(?:add|append|pass)\b[^;]{0,80} to(?: the)?$")
_TEXT = 10  # characters in a quotation that is not found by chance


@frozen
class Clue:
    text: str
    is_name: bool
    own: bool  # it is said to be at the cited lines, rather than only spoken of beside them


def clues_of(citation: Citation, together: Sequence[Citation]) -> Iterator[Clue]:
    """`together` are the citations of its sentence."""
    sentence, (start, end) = citation.sentence, _own_words(citation, together)

    near, far = start - _REACH, end + _REACH

    def is_own(first: int, last: int) -> bool:
        span = next((each for each in sentence.spans if each.start <= first < each.end), None)
        first, last = (span.start, span.end) if span else (first, last)
        before = cues.around(sentence, first, last)[0]
        apart = sentence.masked[min(last, citation.end) : max(first, citation.start)]
        has_another = first > citation.start and _OTHER_LINE.match(sentence.text, last)
        is_apart = _APART.search(plain(apart)) or len(plain(apart)) > _BESIDE or not start <= first < end
        return not (
            is_apart
            or has_another
            or (_NEW.search(before) and not _ADDED_TO.search(before))
            or cues.negated(before[-40:])
        )

    for span in (each for each in sentence.spans if near < each.end and each.start < far):
        text = span.text.partition("...")[0].strip()
        if len(text) >= _TEXT and not _ONE_NAME.fullmatch(text) and not has_file_name(text.partition(":")[0]):
            yield Clue(text, False, is_own(span.start, span.end))
    for word in _WORD.finditer(sentence.text):
        if near <= word.start() < far and "/" not in word[0] and not has_file_name(word[0].rstrip(".")):
            quoted = any(span.start < word.start() < span.end for span in sentence.spans)
            parts = _NAME.findall(word[0])
            # The lines of `Gauge.read` are the method's, and anything in the class is near the class.
            parts = parts[1:] if len(parts) > 1 and parts[0][0].isupper() else parts
            names = (each for each in parts if quoted or is_code_like(each))
            yield from (Clue(each, True, is_own(*word.span())) for each in names)


def _own_words(citation: Citation, together: Sequence[Citation]) -> tuple[int, int]:
    """Up to the citations on either side. Those that are listed with it share its words."""
    text, start, end = citation.sentence.text, citation.start, citation.end
    for each in sorted(together, key=lambda each: abs(each.start - citation.start)):
        if _ONE_RUN.fullmatch(text[each.end : start] if each.end <= start else text[end : each.start]):
            start, end = min(start, each.start), max(end, each.end)
    earlier, later = (each.end for each in together if each.end <= start), (each.start for each in together)
    return max((start - _REACH, 0, *earlier)), min((end + _REACH, *(each for each in later if each >= end)))


def sightings(clue: Clue, lines: list[str]) -> list[Stretch]:
    """Each line that has it, with the block that the line opens."""
    found = (at for at, line in enumerate(lines, 1) if clue.text in line)
    return [(at, block_end(lines, at)) for at in found if not clue.is_name or has_word(clue.text, lines[at - 1])]


def tells(clue: Clue, line: str) -> bool:
    """A plain word may be a keyword or anything else, and a name that is only imported may be on its way in."""
    if not clue.is_name:
        return clue.own and "`" not in line
    distinct = is_code_like(clue.text) or declares(clue.text, line)
    return clue.own and distinct and not is_comment(line) and "`" not in line and not _IMPORT.match(line)
