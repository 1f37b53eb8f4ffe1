"""Text that a packet quotes from a file is in that file."""

import re
from collections.abc import Iterator

from predispatch.claims.file_names import extension
from predispatch.claims.kinds import QuoteClaim
from predispatch.claims.quotes import find_quotes
from predispatch.core.change import Action, Role
from predispatch.core.errors import OutOfReach
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.core.secrets import is_secret_file, mask
from predispatch.core.text import clip, composed
from predispatch.ground.evidence import cite
from predispatch.rules.case import Case, Rule
from predispatch.rules.paths.elsewhere import cites_other_code, other_repository
from predispatch.rules.paths.mentioned import earlier_changes

_ELISION = lazy(r"\.\.\.|…")
_COMMENT = lazy(r"(?:^|\s)(?:#|//|/\*|<!--)(?:\s.*|$)")
# What formatters and people change as they copy: spacing, the kind of quote, and trailing punctuation.
_LAYOUT = str.maketrans("'`“”’", '"""""', " \t\n,;\\")
_MARKUP = str.maketrans("", "", '"*_')  # a sentence is often quoted as it is rendered
_PROSE = ("md", "mdx", "mdc", "markdown", "rst", "adoc", "txt")


def check(case: Case) -> Iterator[Ruling]:
    for claim in (*case.declared(QuoteClaim), *case.found(find_quotes)):
        if claim.declared or case.before.is_file(claim.subject):
            try:
                yield from filter(None, [_rule(case, claim)])
            except OutOfReach as reason:
                yield unverifiable(claim, f"{reason}.")


def _squeezed(text: str) -> str:
    return composed(text).translate(_LAYOUT)


def _pieces(claim: QuoteClaim) -> list[str]:
    """The parts that must be in the file. A code block's comments are often the planner's own."""
    if claim.declared:
        return [claim.text]
    lines = claim.text.split("\n")
    code = [_COMMENT.sub("", line) for line in lines]
    if not "".join(code).strip():  # all comments, or else code that is shown commented out
        code = [line.strip().lstrip("#/") for line in lines]
    pieces = (piece.strip() for line in code for piece in _ELISION.split(line))
    return [piece for piece in pieces if len(re.sub(r"\W", "", piece)) > 2]


def _rule(case: Case, claim: QuoteClaim) -> Ruling | None:
    path, pieces = claim.subject, _pieces(claim)
    if not pieces:
        return None
    lines = case.before.lines(path)
    whole = case.before.base.memo(("squeezed", case.before.origin(path)), lambda: _squeezed(case.before.text(path)))
    absent = [piece for piece in pieces if _squeezed(piece) not in whole]
    if absent and not claim.declared and extension(path) in _PROSE:
        unmarked = whole.translate(_MARKUP)
        absent = [piece for piece in absent if _squeezed(piece).translate(_MARKUP) not in unmarked]
    if not absent:
        start = _squeezed(max(pieces[:3], key=len).partition("\n")[0]).translate(_MARKUP)
        line = next((at for at, text in enumerate(lines, 1) if start in _squeezed(text).translate(_MARKUP)), 1)
        return held(claim, f"`{path}` has the quoted text.", cite(case.before, path, line))
    if earlier_changes(case, path, but=Action.MOVE) or _written_above(case, claim, absent):
        return unverifiable(claim, f"`{path}` lacks the quoted text now, but an earlier step changes the file.")
    wanted = max(absent, key=len)
    stripped = [line.strip()[:400] for line in lines]
    # In a longer quote, a line that is only shortened or reworded still helps to find the place.
    lost = [each for each in absent[:50] if len(pieces) < 3 or not nearest(each, stripped, cutoff=65)] + absent[50:]
    close = nearest(wanted, stripped, cutoff=60)
    other = (
        None
        if len(wanted) < 12
        else next((hit for hit in case.tree.search(wanted) if not hit.path.endswith(".md")), None)
    )
    shown = "the quoted text" if is_secret_file(path) else f"`{clip(mask(wanted), 80)}`"
    return violated(
        claim,
        f"`{path}` does not contain {shown}." + (f" `{other.path}` does." if other else ""),
        cite(case.before, path, stripped.index(close[0]) + 1 if close else 1),
        *filter(None, [other]),
        fix="Quote the file as it is now.",
        # A quote that is mostly right still finds its place. One found elsewhere may be about that other file.
        blocking=len(lost) * 2 > len(pieces) and (case.packet.native or not (other or _may_be_anothers(case, path))),
    )


def _may_be_anothers(case: Case, path: str) -> bool:
    written_in_full = any(each.token.text == path for each in case.reading.mentions)
    return not written_in_full and bool(other_repository(case) or cites_other_code(case))


def _written_above(case: Case, claim: QuoteClaim, absent: list[str]) -> bool:
    above = _squeezed(
        "".join(each.text for each in case.reading.snippets if each.line < claim.line and each.role is Role.NEW)
    )
    return all(_squeezed(piece) in above for piece in absent)


RULE = Rule("quoted-text", "Text that a packet quotes from a file is in that file.", check, (QuoteClaim,))
