"""Prose that gives a real member to the wrong type: to one beside its own, or to one that does not exist."""

from predispatch.claims.names.footing import Footing, footing
from predispatch.claims.names.mentions import Named, makes, names_in
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.names.use import Use
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.core.text import has_word
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.resolve.values import Symbol
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.introductions import family_of
from predispatch.rules.names.lines import is_comment, may_define
from predispatch.rules.names.owners import Membership, homes_of, membership, types_called
from predispatch.rules.names.presumption import is_ticked, may_be_elsewhere
from predispatch.rules.names.promises import drifted
from predispatch.rules.names.stated import claim_of

_WORD = lazy(r"[A-Z]++(?![a-z])|[A-Z][a-z\d]++")
_MOVES = lazy(r"(?i)\b(?:mov(?:e|es|ed|ing)|cop(?:y|ies)|mirror|promot|hoist|lift|add|extend|gain|new\b)")


def on_another_type(case: Case, named: Named) -> Ruling | None:
    holder, name = named.holder or "", named.name
    if len(named.token.parts) != 2 or not holder[0].isupper() or holder.isupper() or not is_code_like(name):
        return None
    if named.hedged or is_ticked(named) or (footing(named) is Footing.INTRODUCED and named.use is not Use.REMOVED):
        return None
    answer = membership(case, owners, name) if (owners := types_called(case, holder)) else None
    return None if answer is None or answer.found or answer.doubt else _beside(case, named, answer)


def _beside(case: Case, named: Named, answer: Membership) -> Ruling | None:
    """Another type of the same file has it, and is not one that this type holds."""
    name, path, code = named.name, answer.definition.unit.path or "", resolver(case.before)
    if answer.definition.planned or drifted(case, name, *homes_of(case, answer.owner)) or _may_move(case, named):
        return None
    every = ((dotted, each) for dotted, each in code.layers(path)[-1].facts.walk() if each.name == name)
    having = {dotted.partition(".")[0]: each for dotted, each in every if "." in dotted}
    kind = answer.definition.definition
    body = "\n".join(case.before.base.lines(path)[kind.line - 1 : kind.end_line]) if case.tree.is_file(path) else ""
    if not having or any(has_word(each, body) for each in (name, *having)):
        return None
    other, member = next(iter(having.items()))
    evidence = (cite_symbol(case.before, each) for each in (answer.definition, Symbol(code.layers(path)[-1], member)))
    reason = f"`{answer.title}` has no `{name}`. It is on `{other}`."
    fix = f"Write `{other}.{name}`, or add a step that gives `{answer.title}` one."
    return violated(claim_of(named), reason, *evidence, fix=fix, blocking=False)


def _may_move(case: Case, named: Named) -> bool:
    """Whether the plan may be giving the type such a member of its own."""
    name = named.name
    readings = [each for each in case.once(family_of) if any(name in block.text for block in each.blocks)]
    if any(_is_brought(each) for reading in readings for each in names_in(reading) if each.name == name):
        return True
    shown = (each.text for reading in readings for each in reading.snippets if name in each.text)
    return any(may_define(name, line) for text in shown for line in text.split("\n"))


def _is_brought(named: Named) -> bool:
    source = named.before.endswith("from")  # as in "extended from `Gauge.datum`"
    return makes(named) or named.use is Use.ABSENT or (not source and bool(_MOVES.search(named.before[-60:])))


def of_no_type(case: Case, named: Named) -> Ruling | None:
    """No code has the type, and just one type has the member, under a name that shares a word with it."""
    holder, name = named.holder or "", named.name
    if len(named.token.parts) != 2 or len(_WORD.findall(holder)) < 2 or not is_code_like(name):
        return None
    if named.hedged or is_ticked(named):
        return None
    files = case.found(lookup.packet_files)
    having = {
        dotted.partition(".")[0]: Symbol(unit, each)
        for path in files
        if lookup.lines_with(case.tree, path, name)
        for unit in resolver(case.before).layers(path)[-1:]
        for dotted, each in unit.facts.walk()
        if each.name == name and "." in dotted
    }
    alike = [each for each in having if set(_WORD.findall(holder)) < set(_WORD.findall(each))]
    if len(alike) != 1 or _is_made(case, holder) or may_be_elsewhere(case, named):
        return None
    if not all(is_comment(each.excerpt) for each in lookup.sightings(case, holder)) or lookup.unsearched(case.tree):
        return None
    reason = f"No code defines `{holder}`. `{name}` is on `{alike[0]}`."
    evidence = cite_symbol(case.before, having[alike[0]])
    return violated(claim_of(named, holder), reason, evidence, fix=f"Write `{alike[0]}`.", blocking=False)


def _is_made(case: Case, title: str) -> bool:
    readings = [each for each in case.once(family_of) if title in each.packet.text]
    shown = (line for reading in readings for each in reading.snippets for line in each.text.split("\n"))
    said = (each for reading in readings for each in names_in(reading) if each.name == title)
    return any(may_define(title, line) for line in shown) or any(map(makes, said))
