"""What to tell a person about a name or a module that is not there."""

import posixpath
from dataclasses import replace

from predispatch.core.claim import Claim
from predispatch.core.near import nearest
from predispatch.ground.evidence import absence, presence
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.find import by_name
from predispatch.resolve.members import members_of
from predispatch.resolve.names import listed
from predispatch.resolve.values import Instance, Missing, Module, Symbol, Type
from predispatch.rules.code.findings import Finding
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of


def describe(site: Site, claim: Claim, missing: Missing) -> Finding:
    name = missing.name
    if missing.hidden:
        reason = f"`{name}` is private to `{missing.hidden.unit.path}`."
        return Finding(claim, reason, (site.cite(missing.hidden),), f"Add a step that exports `{name}`.")
    # Suggestions only decorate a ruling.
    with unrecorded():
        if missing.owner is None:
            return _module(site, claim, missing)
        if isinstance(missing.owner, Module):
            return _in_module(site, claim, name, missing.owner)
        return _in_type(site, claim, name, missing.owner)


def _in_type(site: Site, claim: Claim, name: str, owner: Type | Instance) -> Finding:
    title, members = _title(owner.symbols[-1]), members_of(site.code, owner).named
    if name in members:  # in Rust, where a field and a method are two things
        is_field = members[name].definition.sort is Sort.FIELD
        reason = f"{title} has `{name}` as a {'field, not a method' if is_field else 'method, not a field'}."
        return Finding(claim, reason, (site.cite(members[name]),), f"Write `.{name}{'' if is_field else '()'}`.")
    return _suggest(site, Finding(claim, f"{title} has no `{name}`.", (site.cite(owner.symbols[-1]),)), name, members)


def _title(symbol: Symbol) -> str:
    """An object with no name is known by the definition that it is written in."""
    kind = symbol.definition
    around = (each.name for each in symbol.unit.facts.definitions if each.line <= kind.line <= each.end_line)
    name = kind.name or next(around, "")
    return f"`{name}`" if kind.name else f"The object in `{name}`" if name else "The object"


def _in_module(site: Site, claim: Claim, name: str, owner: Module) -> Finding:
    reason, evidence = (
        f"`{'::'.join((owner.path, *owner.inner))}` has no `{name}`.",
        presence(site.code.ground, owner.path),
    )
    for each in by_name(site.code, name, owner.language):
        if each.definition in each.unit.facts.definitions and each.definition.sort not in (Sort.VARIABLE, Sort.MODULE):
            return Finding(claim, reason, (evidence, site.cite(each)), f"`{name}` is defined in `{each.unit.path}`.")
    return _suggest(site, Finding(claim, reason, (evidence,)), name, listed(site.code, owner))


def _suggest(site: Site, finding: Finding, name: str, choices: dict[str, Symbol]) -> Finding:
    near = nearest(name, choices, cutoff=65, limit=2)
    if not near:
        return replace(finding, fix=f"Use a name that is there, or add a step that defines `{name}`.")
    clear = nearest(name, near, cutoff=85, limit=2) == near[:1] and name == finding.claim.subject
    evidence = (*finding.evidence, site.cite(choices[near[0]]))
    return replace(finding, evidence=evidence, fix=f"Did you mean `{near[0]}`?", replacement=near[0] if clear else None)


def _module(site: Site, claim: Claim, missing: Missing) -> Finding:
    ground, (folder, name) = site.code.ground, posixpath.split(missing.path)
    stem, language = name.partition(".")[0], site.unit.facts.language
    named = (path for suffix in ("py", "ts", "tsx", "js") for path in ground.named(f"{stem}.{suffix}"))
    near = [path for path in named if language_of(path) == language]
    if len(near) != 1:
        longest_first = sorted(ground.children(folder), key=len, reverse=True)  # so that `a.ts` wins over `a.test.ts`
        siblings = {each.partition(".")[0].rstrip("/"): each for each in longest_first}
        near = [posixpath.join(folder, siblings[each]) for each in nearest(stem, siblings, cutoff=70)]
    fix = f"Did you mean `{near[0]}`?" if near else "Import from a module that exists, or add a step that creates it."
    return Finding(claim, f"There is no module `{missing.name}`.", (absence(missing.path),), fix)
