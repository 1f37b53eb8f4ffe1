"""Evidence in its real source, highlighted."""

from rich.syntax import Syntax

from predispatch.core.errors import InputError, OutOfReach
from predispatch.core.records import frozen
from predispatch.core.ruling import Evidence, Excerpt, Ruling
from predispatch.core.secrets import is_secret_file, masked_lines
from predispatch.ground.view import Ground
from predispatch.review.item import Item
from predispatch.review.rows import Row, row, safe

# How much is shown on either side of the line, and how far back highlighting starts to know what it is inside of.
_AROUND = 200
_RUN_UP = 600
_WIDEST = 400
_LEXERS = {"mjs": "js", "cjs": "js", "mts": "ts", "cts": "ts", "yml": "yaml", "h": "c", "kt": "kotlin", "cfg": "ini"}


@frozen
class Shown:
    title: str
    rows: list[Row]
    centre: int = 0


def ordered_evidence(ruling: Ruling | None) -> list[Evidence]:
    """Source first: it says more than an empty listing does."""
    return sorted(ruling.evidence, key=lambda each: not isinstance(each, Excerpt)) if ruling else []


def as_recorded(evidence: Evidence) -> Shown:
    """What the ruling itself holds, which takes no reading."""
    if isinstance(evidence, Excerpt):
        return Shown(f"{evidence.path}:{evidence.line}", [row(evidence.excerpt, gutter=(f"→{evidence.line} ", "dim"))])
    output = [row(line) for line in evidence.output.splitlines()] or [row(("(no output)", "dim"))]
    return Shown("Evidence", [row(("$ ", "dim"), (evidence.command, "bold")), *output])


def in_source(ground: Ground, item: Item, evidence: Excerpt) -> Shown:
    title = f"{evidence.path}:{evidence.line}"
    try:
        lines = _lines(ground, item, evidence.path)
    except (OutOfReach, InputError) as reason:
        return Shown(title, [row(evidence.excerpt), row(), row((f"The file is not shown: {reason}.", "dim"))])
    line = min(evidence.line, len(lines))
    run_up, first = max(0, line - _RUN_UP), max(0, line - _AROUND)
    masked = masked_lines(evidence.path, (each[: 2 * _WIDEST] for each in lines[run_up : line + _AROUND]))
    code = "\n".join(safe(each[:_WIDEST]) for each in masked)
    # Pygments knows most languages by their extension too. Its search by file name loads every plug-in first.
    lexer = evidence.path.rpartition("/")[2].rpartition(".")[2].lower()
    lexer = _LEXERS.get(lexer, lexer)
    painted = Syntax("", lexer, theme="ansi_dark").highlight(code).split("\n", allow_blank=True)[: len(lines) - run_up]
    width, rows = len(str(run_up + len(painted))), []
    for number, text in enumerate(painted[first - run_up :], first + 1):
        spans = tuple((each.start, each.end, each.style) for each in text.spans)
        cited = ((0, len(text), "bold on grey23"),) if number == line else ()
        gutter = (f"{'→' if cited else ' '}{number:>{width}} ", "bold yellow" if cited else "dim")
        rows.append(Row(text.plain, spans + cited, gutter))
    return Shown(title, rows or [row(("(an empty file)", "dim"))], max(0, line - first - 1))


def _lines(ground: Ground, item: Item, path: str) -> list[str]:
    if is_secret_file(path):
        raise OutOfReach("it may hold secrets")
    # A promise is cited in a plan, which need not be tracked.
    if item.chosen and (path == item.source or (path.endswith(".md") and not ground.is_file(path))):
        return item.chosen.shelf.source(path).lines
    return ground.lines(path)
