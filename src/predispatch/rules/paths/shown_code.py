"""Where in a file the code stands that a task shows beside a citation of that file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from predispatch.claims import cues
from predispatch.claims.citations import Citation, find_citations
from predispatch.claims.path_tokens import Lines
from predispatch.core.change import Action, Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.packet.block import Shape
from predispatch.rules.case import Case
from predispatch.rules.names.lines import block_end
from predispatch.rules.paths.mentioned import earlier_changes

_NEAR = 20  # lines
_UNSHOWN = 60  # lines that a task which shows no code is taken to add
_TELLING = 16  # characters in a line that is not found by chance
_DEFINITION = lazy(r"(?:(?:export|pub|async|default|private|public|static) ){0,3}(?:def|func|function|fn) ")
_NAME = lazy(r"[\w.:/-]++(?:\(|$)")
_IMPORT = lazy(r"(?:import|from|use|package) ")
_INSERTS = lazy(r"\b(?:add|insert|append|after|before|below|above|like|pattern|mirror\w*|similar|same)\b")
_AS_IT_IS = lazy(r"\W*+(?:current|existing|before|old|find|replace|change|remove|delete|from)\b[^\n]{0,40}$", re.I)
_COMES = lazy(r"^[ \t]*+(?:#|//) *+(?:after|new|with|to|(?:change|replace) (?:to|with))\b", re.I | re.M)

Stretch = tuple[int, int]


def far_from_citation(case: Case, citation: Citation) -> Stretch | None:
    """Where the code is, if it is nowhere near the cited lines."""
    path, block = citation.file.path, citation.sentence.block
    if citation.file.place.others or case.reading.shared:
        return None
    cited = [each for each in case.found(find_citations) if each.file.path == path]
    shown = [each for each in case.reading.snippets if each.path == path and each.role is not Role.EXAMPLE]
    led = next((each for each in shown if each.lead == block.text and 0 < each.line - block.end <= 3), None)
    found: list[Stretch | None]
    if stretch := led and stretch_of(case, path, led, block.text):
        cited = [each for each in cited if each.sentence.block is block]
        found = [stretch]
    elif citation.file.stance.listed and citation.file.stance.action and block.shape is Shape.ITEM:
        # A list of files cites for the whole task, so code that cannot be placed may be what it is about.
        found = [stretch_of(case, path, each, "") for each in shown]
    else:
        cited = [each for each in cited if each.sentence is citation.sentence]
        found = list(_quoted(case, citation))
    lines = tuple(pair for each in cited for pair in each.lines)
    placed = [each for each in found if each]
    if not placed or len(placed) < len(found) or cited[0] is not citation:
        return None
    return placed[0] if all(is_far(case, path, each, lines) for each in placed) else None


def is_far(case: Case, path: str, stretch: Stretch, cited: Lines, near: int | None = None) -> bool:
    """Its author may have counted in what earlier tasks add."""
    changes = earlier_changes(case, path, but=Action.MOVE)
    if case.drift(path):
        return False
    added = sum(snippet.text.count("\n") for each in changes for snippet in each.snippets)
    added += _UNSHOWN * sum(not each.snippets for each in changes)
    return all(max(first - stretch[1] - added, stretch[0] - last) > (near or _NEAR) for first, last in cited)


def stretch_of(case: Case, path: str, snippet: Snippet, lead: str) -> Stretch | None:
    """The lines that a block quotes or rewrites: by the function that it opens with, or by most of its text."""
    if snippet.role is Role.NEW and _INSERTS.search(lead.lower()):
        return None  # new code may copy its neighbours
    lines, code = snippet.text.split("\n"), _telling(snippet.text)
    once = _lines_found_once(case, path)
    at = sorted(once[each] for each in code if each in once)
    if not at:
        return None
    if _DEFINITION.match(code[0]) and code[0] in once:
        return once[code[0]], max(at[-1], block_end(case.before.lines(path), once[code[0]]))
    together = at[-1] - at[0] <= 2 * len(lines) + _NEAR
    enough = len(at) * 2 >= len(code) and (snippet.role is Role.OLD or len(at) > 2)
    return (at[0], at[-1]) if together and enough else None


def quoted_below(case: Case, citation: Citation, path: str, every: Sequence[Citation]) -> Stretch | None:
    """The lines of a file that the next code block repeats, whatever the block is for."""
    block, blocks = citation.sentence.block, case.reading.blocks
    following = [each for each in blocks if block.end < each.line <= block.end + 6][:2]
    fence = next((each for each in following if each.shape is Shape.FENCE), None)
    label = following[0] if following and following[0] is not fence else None
    if fence is None or (label and not (label.shape is Shape.PARAGRAPH and _AS_IT_IS.match(label.text))):
        return None
    if any(each.sentence is not citation.sentence and block.line <= each.line < fence.line for each in every):
        return None
    text = _COMES.split(fence.text, maxsplit=1)[0]
    if not label and text == fence.text and _INSERTS.search(citation.sentence.masked.lower()):
        return None  # new code may copy its neighbours
    code, once = _telling(text), _lines_found_once(case, path)
    at = sorted(once[each] for each in code if each in once)
    there = len(set(code).intersection(map(str.strip, case.before.lines(path))))
    enough = there * 2 >= len(set(code)) and (len(at) > 1 or len(code) == 1)
    return (at[0], at[-1]) if at and enough and at[-1] - at[0] <= 2 * text.count("\n") + _NEAR else None


def _telling(text: str) -> list[str]:
    lines = (each.strip() for each in text.split("\n"))
    code = (each for each in lines if len(each) >= _TELLING and not each.startswith(("#", "//", "/*", "*")))
    return [each for each in code if not _IMPORT.match(each)]


def _quoted(case: Case, citation: Citation) -> Iterator[Stretch | None]:
    """Code in the citation's own sentence. A name or a call is for `name-line`."""
    sentence, lines = citation.sentence, case.before.lines(citation.file.path)
    if citation.inferred or _INSERTS.search(cues.around(sentence, citation.start, citation.end)[0]):
        return
    for span in sentence.spans:
        if len(span.text) >= _TELLING and not _NAME.match(span.text) and abs(span.start - citation.start) < 120:
            at = [number for number, line in enumerate(lines, 1) if span.text in line]
            yield from [(at[0], at[-1])] if at else ()


def _lines_found_once(case: Case, path: str) -> dict[str, int]:
    def index() -> dict[str, int]:
        lines = [each.strip() for each in case.before.lines(path)]
        counts = Counter(lines)
        return {line: number for number, line in enumerate(lines, 1) if counts[line] == 1}

    return case.tree.memo(("lines found once", case.before.origin(path)), index)
