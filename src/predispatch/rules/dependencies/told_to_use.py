"""Warnings of a library that only a sentence tells the worker to use."""

import sys
from collections.abc import Iterable, Iterator

from predispatch.claims.libraries import Library, find_libraries
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.rules.case import Case
from predispatch.rules.dependencies import declarations
from predispatch.rules.dependencies.crates import is_known_crate, may_be_a_module, siblings
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS
from predispatch.syntax.languages import language_of

_ADDS = lazy(r"\b(?:install|dep(?:s|end\w*)?\b|go get)")


def rule_libraries(case: Case, seen: set[str], imports: set[tuple[str, str | None]]) -> Iterator[Ruling]:
    """`seen` are the packages that have a ruling already, and `imports` pairs some with the file that it was for."""
    told: set[str] = set()
    for library in case.found(find_libraries):
        name = library.claim.subject
        if name in told or (name in seen and not _ruled_for_another_crate(case, library, imports)):
            continue
        if ruling := _crate(case, library) if library.crate else _package(case, library):
            told.add(name)
            yield ruling


def _ruled_for_another_crate(case: Case, library: Library, imports: set[tuple[str, str | None]]) -> bool:
    """Each crate declares its own dependencies, so a ruling for one says nothing of the next."""
    files = [path for name, path in imports if name == library.claim.subject]
    return library.crate and bool(files) and _manifests(case, files).isdisjoint(_manifests(case, library.paths))


def _manifests(case: Case, files: Iterable[str | None]) -> set[str]:
    return {each for path in files for each in declarations.own_manifests(case, ECOSYSTEMS["rust"], path)}


def _crate(case: Case, library: Library) -> Ruling | None:
    name, system = library.claim.subject, ECOSYSTEMS["rust"]
    files = (each for each in library.paths if language_of(each) == "rust")
    own = list(dict.fromkeys(each for path in files for each in declarations.own_manifests(case, system, path)))
    if not own or not system.package(name) or siblings(case.after).get(name) in own or case.reading.shared:
        return None
    if declarations.declaration(case, system, name, own) or not is_known_crate(case, name):
        return None
    if declarations.planned(case, library.claim, system, name, own) or declarations.unknown(
        case, library.claim, system, own
    ):
        return None
    if may_be_a_module(case, name):
        return None
    return violated(
        library.claim,
        f"`{own[0]}` does not declare `{name}`, and no task adds it.",
        declarations.home(case, system, own[0]),
        fix=f"Add a step that declares it in `{own[0]}`, or use what the project has.",
        blocking=False,
    )


def _package(case: Case, library: Library) -> Ruling | None:
    claim, name = library.claim, library.claim.subject
    manifests = [(system, paths) for system in ECOSYSTEMS.values() if (paths := system.everywhere(case.after))]
    if not manifests or name in sys.stdlib_module_names or case.after.named(name):
        return None
    for system, paths in manifests:
        if declarations.declaration(case, system, name, paths) or declarations.planned(
            case, claim, system, name, paths
        ):
            return None
        if declarations.unknown(case, claim, system, paths):
            return None
    lines = (line for line in case.reading.bearings.text.lower().split("\n") if name in line)
    if any(_ADDS.search(line) for line in lines) or case.tree.search(name, *declarations.NOT_DOCS):
        return None
    return violated(
        claim,
        f"No manifest declares `{name}`, and no task adds it.",
        *(declarations.home(case, system, paths[0]) for system, paths in manifests),
        fix="Add a step that declares it, or use what the project has.",
        blocking=False,
    )
