"""The lines that a packet cites exist."""

from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.citations import Citation, find_citations, find_comment_citations, find_loose_citations
from predispatch.claims.kinds import CitationClaim
from predispatch.claims.path_tokens import spell_ranges
from predispatch.core.change import Action, Snippet
from predispatch.core.claim import Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Ruling, Status, held, unverifiable, violated
from predispatch.core.text import counted
from predispatch.ground.evidence import cite
from predispatch.rules.case import Case, Rule
from predispatch.rules.paths.astray import Astray, astray
from predispatch.rules.paths.elsewhere import (
    cites_other_code,
    cites_other_revision,
    other_repository,
    works_on_uncommitted,
)
from predispatch.rules.paths.foreign import owner_of
from predispatch.rules.paths.mentioned import earlier_changes
from predispatch.rules.paths.shown_code import far_from_citation, is_far, stretch_of

# A citation that is no further past the end than this still leads the worker to the right place.
_SLIP = 10


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(CitationClaim):
        yield _rule(case, claim, claim.subject)
    for citation in case.found(find_citations):
        file = citation.file
        # A missing file is for `path-exists` to report.
        if case.before.is_file(file.path) and not file.stance.example:
            ruling = _rule(case, _claim(citation), file.path, citation)
            yield ruling if ruling.status is Status.VIOLATED else _astray(case, citation) or ruling
    yield from filter(None, (_astray(case, each) for each in case.found(find_loose_citations)))
    for snippet, claim in case.found(find_comment_citations):
        if case.before.is_file(snippet.path or ""):
            yield _in_comment(case, claim, snippet.path or "", snippet)


def _in_comment(case: Case, claim: CitationClaim, path: str, snippet: Snippet) -> Ruling:
    """Which file a code block is for is often inferred, so this only warns."""
    ruling = _rule(case, claim, path)
    stretch = stretch_of(case, path, snippet, claim.quote) if ruling.status is Status.HELD else None
    if stretch and is_far(case, path, stretch, ((claim.first, claim.last or claim.first),)):
        return _elsewhere(case, claim, Astray(path, stretch))
    return replace(ruling, blocking=False)


def _astray(case: Case, citation: Citation) -> Ruling | None:
    if not (found := astray(case, citation)) or works_on_uncommitted(case) or owner_of(case, citation.file):
        return None
    claim = _claim(citation)
    if found.path != citation.file.path:
        claim = replace(claim, subject=f"{found.path}:{spell_ranges(citation.lines)}")
    return _elsewhere(case, claim, found)


def _elsewhere(case: Case, claim: CitationClaim, found: Astray) -> Ruling:
    path, there, cited = found.path, spell_ranges((found.stretch,)), claim.subject.rpartition(":")[2]
    what = f"`{found.clue.text}`" if found.clue else "The code that the task shows"
    return violated(
        claim,
        f"{what} is at `{path}:{there}`, not at {cited}.",
        cite(case.before, path, found.stretch[0]),
        cite(case.before, path, min(claim.first, len(case.before.lines(path)))),
        fix=f"Cite `{path}:{there}`.",
        blocking=False,
    )


def _may_mean_another(case: Case, citation: Citation) -> bool:
    file = citation.file
    short = file.path != file.token.text or "/" not in file.path
    if citation.inferred or file.place.others:
        return True
    return short and bool(other_repository(case) or cites_other_code(case) or owner_of(case, file))


def _claim(citation: Citation) -> CitationClaim:
    first, last = max(citation.lines)
    hedged = cues.hedged(*cues.around(citation.sentence, citation.start, citation.end))
    return CitationClaim(
        subject=f"{citation.file.token.text}:{spell_ranges(citation.lines)}",
        line=citation.line,
        quote=citation.sentence.quote,
        intent=Intent.HEDGED if hedged else Intent.PRESUMED,
        first=first,
        last=last,
    )


def _rule(case: Case, claim: CitationClaim, path: str, citation: Citation | None = None) -> Ruling:
    try:
        length = len(case.before.lines(path))
    except OutOfReach as reason:
        return unverifiable(claim, f"{reason}.")
    last = claim.last or claim.first
    if claim.first <= length and last <= length + (0 if claim.declared else _SLIP):
        if citation and (far := far_from_citation(case, citation)):
            return _elsewhere(case, claim, Astray(path, far))
        return held(claim, f"`{path}` has {counted(length, 'line')}.", cite(case.before, path, claim.first))
    if citation and _may_mean_another(case, citation):
        return unverifiable(claim, f"`{path}` has only {counted(length, 'line')}, but another file may be meant.")
    if earlier_changes(case, path, but=Action.MOVE):
        return unverifiable(claim, f"`{path}` has only {counted(length, 'line')}, but an earlier task changes it.")
    return violated(
        claim,
        f"`{path}` has only {counted(length, 'line')}, so line {claim.first if claim.first > length else last} does "
        f"not exist.",
        cite(case.before, path, length),
        fix="Cite the lines as they are now, or name what stands there.",
        blocking=claim.first > length + _SLIP and not cites_other_revision(case),
    )


RULE = Rule("citation-lines", "The lines that a packet cites exist.", check, (CitationClaim,))
