"""Definitions that a code block shows as being there: as they are now, or as they are to be changed."""

from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain_text
from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_DEFINITION = lazy(
    r"(?:(?:export|pub(?:\(\w++\))?|async|default|abstract) ){0,3}+"
    r"(?:def|class|func|function|fn|interface|struct|enum|trait|type) (?:\([^()]{0,80}\) )?(\w++)"
)
_EDITS = lazy(r"(?:in ¤,? )?(?:update|modify|fix|change|extend|patch|adjust|amend)\b")
_ADDS = lazy(r"\b(?:add|new|creat|introduc|implement|writ|defin|extract|replac|renam|with|includ|export|test|import)")
# What is said to change is the file, to which a definition may be added.
_OF_A_FILE = lazy(
    r"(?i)\b(?:update|modify|fix|change|extend|patch|adjust|amend)[*: `]++[\w./-]*?\w\.[a-z]{1,5}\b(?!\()"
)
_KEEPS = lazy(r"\s++(?:#|//) ?(?:\.\.\.|…)? ?\(?(?:keep |all |other |rest of )*+(?:existing|unchanged)\b")
_MARKED = lazy(r"(?:#|//) ?(?:<-+ ?|← ?)?(?:NEW|ADD(?:ED)?|CHANGED|[Aa]dd this)(?::|\s*$| (?i:field|line|param))")
_IS_NEW = lazy(r"(?:#|//).{0,40}\b(?i:new|add)\b")
_SUMMARY = lazy(r"from (?:¤|\S++)")


@frozen
class Shown:
    name: str
    snippet: Snippet
    line: int
    quote: str
    path: str | None  # the file that it is said to be in now
    partial: bool = False  # the block itself shows that it has more, or older, lines


def find_shown(reading: Reading) -> Iterator[Shown]:
    summaries = {block.line + 1 for block in reading.blocks if "interfaces" in block.tags}
    for snippet in (each for each in reading.snippets if each.role is not Role.EXAMPLE):
        lines = snippet.text.split("\n")
        heads = [(at, found[1]) for at, line in enumerate(lines) if (found := _DEFINITION.match(line))]
        if not heads:
            continue
        lead, path = cues.unnumbered(plain_text(snippet.lead[-300:]).rpartition(". ")[2]), None
        if snippet.line in summaries:
            path = _summed_up(reading, snippet) if _SUMMARY.match(lead) else None
            heads = heads if path else []
        elif snippet.role is Role.OLD:
            continue  # for `quoted-text`
        elif len(heads) > 1 or not _EDITS.match(lead) or _ADDS.search(lead) or _OF_A_FILE.search(snippet.lead[-300:]):
            heads = [(at, name) for at, name in heads if _keeps_its_body(lines, at)]
        for at, name in heads:
            yield Shown(name, snippet, snippet.line + at, lines[at].strip()[:200], path, _keeps_its_body(lines, at))


def _summed_up(reading: Reading, snippet: Snippet) -> str | None:
    paths = {each.path for each in files_in(reading.mentions) if each.sentence.block.text == snippet.lead}
    return paths.pop() if len(paths) == 1 else None


def _keeps_its_body(lines: list[str], at: int) -> bool:
    """As in `class Gauge:` over `# ... existing fields ...`, or over a line that is marked `# NEW`."""
    if any(_IS_NEW.search(line) for line in lines[max(at - 1, 0) : at + 1]):
        return False
    for line in lines[at + 1 : at + 40]:
        if line[:1].strip() and not line.startswith(")"):
            break
        if (_KEEPS.match(line) and ("..." in line or "…" in line)) or _MARKED.search(line):
            return True
    return False
