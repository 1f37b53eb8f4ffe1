"""The rulings on a package that prose says the project has."""

import posixpath
import sys

from predispatch.claims.commands.kinds import DependencyClaim
from predispatch.claims.dependencies import Tool
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Output, Ruling, held, unverifiable, violated
from predispatch.rules.case import Case
from predispatch.rules.dependencies import declarations
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS, Ecosystem
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of

_INDIRECTLY = lazy(r"\b(?:installed|transitive\w*|indirect\w*|via|through)\b")

Manifests = list[tuple[Ecosystem, list[str]]]


def _manifests(case: Case, only: str | None = None) -> Manifests:
    found = ((system, system.everywhere(case.after)) for system in ECOSYSTEMS.values())
    kept = ((system, [each for each in paths if only in (None, each)]) for system, paths in found)
    return [(system, paths) for system, paths in kept if paths]


def _declaration(case: Case, name: str, manifests: Manifests) -> Excerpt | None:
    names = dict.fromkeys((name, name.partition(".")[0]))  # prose may name something inside the package
    found = (declarations.declaration(case, system, each, paths) for each in names for system, paths in manifests)
    return next(filter(None, found), None)


def _settled(case: Case, claim: DependencyClaim, manifests: Manifests) -> Ruling | None:
    if found := _declaration(case, claim.subject, manifests):
        return held(claim, f"`{found.path}` declares `{claim.subject}`.", found)
    for system, paths in manifests:
        if planned := declarations.planned(case, claim, system, claim.subject, paths):
            return planned
    return next(filter(None, (declarations.unknown(case, claim, *each) for each in manifests)), None)


def rule_called(case: Case, claim: DependencyClaim) -> Ruling:
    name, manifests = claim.subject, _manifests(case, claim.manifest)
    if not manifests:
        return unverifiable(claim, f"No manifest that could declare `{name}` was found.")
    if settled := _settled(case, claim, manifests):
        return settled
    system, paths = manifests[0]
    other = _declaration(case, name, _manifests(case)) if claim.manifest else None
    # "Already installed" is said of transitive packages, of programs and of the project's own modules too.
    seen = [] if claim.declared or other else case.tree.search(name, *declarations.NOT_DOCS, word=True)
    known = not claim.declared and (seen or name in sys.stdlib_module_names or case.after.named(name))
    if known and not _is_only_a_word(case, claim, manifests):
        return unverifiable(claim, f"No manifest declares `{name}`, but it may be there in some other way.", *seen[:1])
    return violated(
        claim,
        f"`{claim.manifest}` does not declare `{name}`."
        + (f" `{other.path}` does, but does not apply here." if other else "")
        if claim.manifest
        else f"No manifest declares `{name}`, and no task adds it.",
        declarations.home(case, system, paths[0]),
        *filter(None, [other]),
        fix="Add a step that declares it, or use what the project has.",
        blocking=not seen,
    )


def _is_only_a_word(case: Case, claim: DependencyClaim, manifests: Manifests) -> bool:
    """A crate cannot be used unless it is declared, however often the repository has its name."""
    if case.after.named(claim.subject) or _INDIRECTLY.search(claim.quote):
        return False
    return all(system is ECOSYSTEMS["rust"] for system, _ in manifests) or " crate" in claim.quote


def rule_tool(case: Case, tool: Tool) -> Ruling | None:
    """It may be a package, a fixture or a function. Whichever it is, the project has it or it does not."""
    claim, name = tool.claim, tool.claim.subject
    if name in sys.stdlib_module_names or case.after.named(name):
        return None
    manifests = _manifests(case)
    if settled := _settled(case, claim, manifests):
        return settled
    if case.tree.search(name, *declarations.NOT_DOCS) or speaking_of(before_and_own(case), f"def {name}("):
        return None
    above = [(system, path) for system, paths in manifests for path in paths]
    above = [each for each in above if tool.path.startswith(posixpath.dirname(each[1]))]
    nearest = sorted(above, key=lambda each: -len(posixpath.dirname(each[1])))[:1]
    return violated(
        claim,
        f"The packet takes `{name}` for something that the project uses, but no manifest or code has it.",
        *(declarations.home(case, *each) for each in nearest),
        Output(f"git grep -F {name} -- . ':!*.md'", ""),
        fix="Add a step that declares it, or use what the project has.",
    )
