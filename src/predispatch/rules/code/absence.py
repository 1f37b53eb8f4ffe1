"""Rulings on a name that was looked for: found, missing, or beyond telling."""

import posixpath
from collections.abc import Callable

from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim
from predispatch.core.near import nearest
from predispatch.core.ruling import Evidence, Excerpt, Output, Ruling, held, unverifiable
from predispatch.ground.evidence import absence, presence
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.evaluate import origin
from predispatch.resolve.find import by_name
from predispatch.resolve.members import lineage, members_of
from predispatch.resolve.names import listed
from predispatch.resolve.sources import cite_symbol
from predispatch.resolve.subtypes import added_elsewhere
from predispatch.resolve.values import Either, Foreign, Found, Lookup, Missing, Module, Type, Unknown, options_of
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.promises import promise_of, promised_file, unshown_change
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import Sort


def rule_name(
    site: Site, subject: str, line: int, look: Callable[[Site], Lookup], receiver: str | None = None
) -> Ruling | None:
    """None for what belongs to the language or to a library, about which the repository says nothing."""
    answer, claim = look(site), site.claim(subject, line)
    if isinstance(answer, Unknown):
        return unverifiable(claim, sentence(answer.reason))
    if not isinstance(answer, Missing):
        return _found(site, claim, answer)
    if (
        answer.owner
        and not isinstance(answer.owner, Module)
        and (why := added_elsewhere(site.code, answer.owner, answer.name))
    ):
        return unverifiable(claim, sentence(why))
    finding = (
        _missing_name(site, claim, line, answer, receiver)
        if answer.owner
        else _missing_module(site, claim, line, answer)
    )
    return decide(
        site,
        finding,
        lambda readings: _promise(site, readings, answer),
        lambda other: not isinstance(look(other), Missing),
    )


def sentence(reason: str) -> str:
    return f"{reason[0].upper()}{reason[1:]}."


def _found(site: Site, claim: Claim, answer: Lookup) -> Ruling | None:
    if isinstance(answer, Found):
        symbol = origin(
            site.code, next((each for each in answer.symbols if not each.planned), answer.symbols[0]), False
        )
        how = "The plan defines" if symbol.planned else "The repository defines"
        return held(claim, f"{how} `{claim.subject}`.", site.cite(symbol))
    options = (
        [] if isinstance(answer, Missing) else [each for each in options_of(answer) if not isinstance(each, Foreign)]
    )
    if not options or (isinstance(answer, Either) and len(options) < len(answer.options)):
        return None
    first = options[0]
    if isinstance(first, Module):
        return held(claim, f"`{claim.subject}` is `{first.path or '.'}`.", presence(site.code.ground, first.path))
    return (
        held(claim, f"`{claim.subject}` is defined.", site.cite(first.symbols[0]))
        if hasattr(first, "symbols")
        else None
    )


def homes(site: Site, answer: Missing) -> tuple[str, ...]:
    """The files and folders where a missing name could be added."""
    owner = answer.owner
    if owner is None or isinstance(owner, Module):
        return (owner.path,) if owner else ()
    kinds = (each for each in lineage(site.code, owner.symbols) if isinstance(each, Type))
    paths = [symbol.unit.path for each in kinds for symbol in each.symbols if symbol.unit.path]
    return tuple(dict.fromkeys(posixpath.dirname(each) if each.endswith(".go") else each for each in paths))


def _promise(site: Site, readings: tuple[Reading, ...], answer: Missing) -> Excerpt | None:
    if answer.owner is None:
        shared = site.case.neighbours.shared() if readings is site.readings else ()
        return promised_file((*readings, *shared), answer.path, edited=readings is site.readings)
    paths = homes(site, answer)
    return promise_of(site, readings, answer.name, paths) or (
        unshown_change(readings, paths) if readings is site.readings else None
    )


def _missing_name(site: Site, claim: Claim, line: int, answer: Missing, receiver: str | None) -> Finding:
    owner, name, code = answer.owner, answer.name, site.code
    assert owner is not None
    if answer.hidden:
        reason = f"`{name}` is private to `{answer.hidden.unit.path}`."
        return Finding(claim, line, reason, (site.cite(answer.hidden),), f"Add a step that exports `{name}`.")
    with unrecorded():
        if isinstance(owner, Module):
            title, choices = "::".join((owner.path, *owner.inner)), listed(code, owner)
            evidence: tuple[Evidence, ...] = (Output(f"git grep -n -w -- {name} {owner.path}", "no definition"),)
        else:
            title, choices = owner.symbols[-1].definition.name, members_of(code, owner).named
            evidence = (site.cite(owner.symbols[-1]),)
        near = nearest(name, choices, cutoff=65, limit=2)
        moved = (
            [
                each
                for each in by_name(code, name, site.unit.facts.language)
                if each.definition in each.unit.facts.definitions and each.definition.sort is not Sort.VARIABLE
            ]
            if isinstance(owner, Module)
            else []
        )
        shown = moved[:1] or [choices[each] for each in near[:1]]
        evidence += tuple(cite_symbol(code.ground, each) for each in shown)
    if moved:
        fix = f"`{name}` is defined in `{moved[0].unit.path}`."
    else:
        fix = (
            f"Did you mean `{near[0]}`?" if near else f"Use a name that is there, or add a step that defines `{name}`."
        )
    clear = near[0] if len(near) == 1 and not moved and nearest(name, near, cutoff=85) else None
    what = f"`{title}` has no `{name}`." if title else f"The object has no `{name}`."
    return Finding(claim, line, what, evidence, fix, clear if name == claim.subject else None, receiver)


def _missing_module(site: Site, claim: Claim, line: int, answer: Missing) -> Finding:
    ground, folder = site.code.ground, posixpath.dirname(answer.path)
    with unrecorded():
        name, siblings = posixpath.basename(answer.path), ground.children(folder)
        stem = name.partition(".")[0]
        elsewhere = [path for suffix in ("py", "ts", "tsx", "js") for path in ground.named(f"{stem}.{suffix}")]
        near = (
            elsewhere
            if len(elsewhere) == 1
            else [posixpath.join(folder, each) for each in nearest(name, siblings, cutoff=65)]
        )
    fix = f"Did you mean `{near[0]}`?" if near else "Import from a module that exists, or add a step that creates it."
    return Finding(claim, line, f"There is no module `{answer.name}`.", (absence(answer.path),), fix)
