"""A name is at the line that is cited for it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.citations import Citation, find_citations
from predispatch.claims.names.kinds import NameClaim
from predispatch.claims.names.links import JOINED
from predispatch.claims.names.mentions import Named, makes
from predispatch.claims.names.places import Anchor
from predispatch.claims.names.use import Use
from predispatch.claims.path_tokens import RANGES, spell_ranges
from predispatch.claims.sentences import plain
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Edit, Ruling, held, unverifiable, violated
from predispatch.ground.evidence import cite
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup
from predispatch.rules.names.lines import declares
from predispatch.rules.names.presumption import is_ticked
from predispatch.rules.names.stated import about_the_tree, claim_of
from predispatch.rules.names.stretches import EXACT, Stretch, closest, stretches_of
from predispatch.rules.paths.elsewhere import cites_other_revision
from predispatch.rules.paths.foreign import owner_of
from predispatch.syntax.languages import language_of

_SLIP = 10  # still on the worker's screen
_DEFINITIONS = lazy(r"\b(?:methods|functions|classes|definitions)\b")
_USES = lazy(r"\b(?:call|us[eai]|referenc|invo|import|pattern)")
_ROUGHLY = lazy(r"~|\b(?:around|about|near|approx\w*|roughly)\b")


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(NameClaim):
        if claim.at and claim.path and (stretches := stretches_of(case, claim.path, re.split(r"\.|::", claim.subject))):
            off, best = closest(stretches, ((claim.at, claim.at),), Anchor.START)
            said, line = (
                f"`{claim.subject}` is at line {best.first} of `{claim.path}`.",
                cite(case.before, claim.path, best.first),
            )
            yield (
                held(claim, said, line)
                if off <= EXACT
                else violated(claim, said, line, fix=f"Write `at = {best.first}`.")
            )
    cited: dict[Citation, list[Named]] = {}
    for named in about_the_tree(case):
        if named.where.citation and not makes(named) and named.use is not Use.ABSENT:
            for citation in _listed_with(case, named.where.citation, named):
                cited.setdefault(citation, []).append(named)
    for citation, names in cited.items():
        rulings = [ruling for each in names if (ruling := _rule(case, each, citation))]
        yield from sorted(rulings, key=lambda each: (each.status != "held", each.blocking))[:1]


def _listed_with(case: Case, first: Citation, named: Named) -> list[Citation]:
    """ "`load` is called at `a.py:4` and `b.py:9`" puts it at both."""
    run = [first]
    for each in case.found(find_citations) if re.match(r"(?:is )?(?:called|used) (?:at|in|from)", named.after) else ():
        follows = each.sentence is first.sentence and each.start >= run[-1].end
        if follows and JOINED.fullmatch(plain(each.sentence.masked[run[-1].end : each.start])):
            run.append(each)
    return run


def _rule(case: Case, named: Named, citation: Citation) -> Ruling | None:
    path, name, ground = citation.file.path, named.token.text, case.before
    stretches = _declared_at(case, named, citation) or stretches_of(case, path, named.token.parts)
    if not stretches or citation.file.stance.example or min(citation.lines)[0] > len(ground.lines(path)) + _SLIP:
        return None  # for `name-exists` and `citation-lines` to report
    written = spell_ranges(citation.lines)
    claim = replace(claim_of(named, f"{citation.file.token.text}:{written}"), line=citation.line)
    if _means_definition(named):
        stretches = [each for each in stretches if each.defines] or stretches
    off, best = closest(stretches, citation.lines, named.where.anchor)
    rough = _ROUGHLY.search(named.sentence.text[max(citation.start - 16, 0) : citation.end]) is not None
    how = "" if language_of(path) else " by a plain text search"
    if off <= (_SLIP if rough else EXACT):
        return held(claim, f"`{name}` is at line {best.first} of `{path}`{how}.", cite(ground, path, best.first))
    defined = [each for each in stretches if each.defines]
    called = re.search(r"\b(?:call|use)", f"{named.before[-20:]} {named.after[:30]}")
    if off > _SLIP and defined and not called:
        best = closest(defined, citation.lines, named.where.anchor)[1]
    span = f"line {best.first}" if best.first == best.last else f"lines {best.first}-{best.last}"
    reason, evidence = f"`{name}` is at {span} of `{path}`{how}, not at {written}.", cite(ground, path, best.first)
    if case.drift(path):
        return unverifiable(claim, f"{reason} A finished task has changed the file.", evidence)
    others = _others_with(case, named, citation)
    there = (closest(each, citation.lines, Anchor.ANY)[0] <= 2 * _SLIP for each in others)
    unsure = bool(others) or (citation.inferred and not defined)
    if citation.file.place.others or owner_of(case, citation.file) or (unsure and (off <= 2 * _SLIP or any(there))):
        return unverifiable(claim, f"{reason} Another file may be meant.", evidence)
    if not defined and not named.where.said and not called and not case.packet.native:
        return unverifiable(claim, f"{reason} The line may be where it is to go.", evidence)
    right = _right_lines(best, citation, named.where.anchor)
    if not case.packet.native and named.where.anchor is Anchor.ANY:
        off = min(off, *(max(best.top - last, first - best.last) for first, last in citation.lines))
    # Several single lines are places that have to do with the name, and are not given as its definition.
    scattered = len(citation.lines) > 2 and all(first == last for first, last in citation.lines)
    return violated(
        claim,
        reason,
        evidence,
        cite(ground, path, citation.lines[0][0]),
        fix=f"Cite `{citation.file.token.text}:{right}`.",
        edits=_edits(claim, named, citation, right),
        blocking=off > _SLIP * (1 + rough)
        and not (unsure or ground.changes(path) or cites_other_revision(case))
        and (case.packet.native or not is_ticked(named))
        and bool((defined and not scattered) or called or case.packet.native),
    )


def _others_with(case: Case, named: Named, citation: Citation) -> list[list[Stretch]]:
    """Where the packet's other files have the name, if the citation does not say which file it is of."""
    paths = case.found(lookup.packet_files) if citation.inferred else ()
    found = (stretches_of(case, each, named.token.parts) for each in paths if each != citation.file.path)
    return list(filter(None, found))


def _means_definition(named: Named) -> bool:
    """Under "Methods to delete", a call to the method that happens to be in the cited lines is not what is meant."""
    labels = cues.labels_over(named.sentence.block)[:1] if not cues.unnumbered(named.before) else []
    said = f"{named.before[-40:]} ¤ {named.after[:40]}"
    of_definitions = named.noun in ("method", "function", "class") or any(map(_DEFINITIONS.search, labels))
    ranged = named.where.citation is not None and all(first < last for first, last in named.where.citation.lines)
    return of_definitions and ranged and not any(map(_USES.search, (said, *labels)))


def _declared_at(case: Case, named: Named, citation: Citation) -> list[Stretch]:
    """A citation that starts at the very line that declares a plain name needs no parsing."""
    path, first = citation.file.path, citation.lines[0][0]
    plain_name = len(named.token.parts) == 1 and named.where.anchor is not Anchor.END
    there = plain_name and first in lookup.lines_with(case.before, path, named.name)
    return (
        [Stretch(first, first, first, True)]
        if there and declares(named.name, case.before.lines(path)[first - 1])
        else []
    )


def _right_lines(best: Stretch, citation: Citation, anchor: Anchor) -> str:
    first, last = citation.lines[0]
    if first != last and best.first != best.last:
        return f"{best.first}-{best.last}"
    return str(best.last if anchor is Anchor.END else best.first)


def _edits(claim: Claim, named: Named, citation: Citation, right: str) -> tuple[Edit, ...]:
    text = named.sentence.text[citation.start : citation.end].strip("`")
    numbers = re.search(rf"(?<![\w.-])(?={RANGES}\)?$)[~L]*(.*?\d)\+?\)?$", text)
    if not numbers or len(citation.lines) > 1 or "\n" in text:
        return ()
    return (Edit(citation.line, text, text[: numbers.start(1)] + right + text[numbers.end(1) :]),)


RULE = Rule("name-line", "A name is at the line that is cited for it.", check, (NameClaim,))
