"""Looking for a package in the manifests, and among what a plan adds to them."""

import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial

from predispatch.claims.reading import Reading
from predispatch.core.change import Change
from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Evidence, Excerpt, Ruling, held, unverifiable
from predispatch.ground.evidence import cite, presence
from predispatch.ground.toolchain import distributions
from predispatch.ground.tree import parents
from predispatch.rules.case import Case
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS, Ecosystem
from predispatch.rules.toolchain.additions import Addition, added_by, spelled
from predispatch.rules.toolchain.plan_text import before_and_own, remembered, text_of, who_adds

NOT_DOCS = (".", ":!*.md", ":!*.mdx", ":!*.rst", ":!.predispatch")
_NOUNS = r"depend|\bdeps?\b|install|\brequire|\bcrates?\b|package\.json|pyproject|cargo\.toml|go\.mod"
_INSTALL = "|".join(each.install for each in ECOSYSTEMS.values())
_ENTRY = lazy(r"""`?[a-z][\w-]*+(?: ?= ?(?:"\d|\{)|\.workspace)""")
_WORD = lazy(r"@?[a-z][\w./@-]*+")


def own_manifests(case: Case, system: Ecosystem, path: str | None) -> list[str]:
    """Those that a file may rely on, nearest first. All of them, for code whose file is not known."""
    levels = [found for folder in parents(path or "") if (found := system.manifests_in(case.after, folder))]
    chosen = levels if system.inherits else levels[:1]
    return [each for level in chosen for each in level] or system.everywhere(case.after)


def declaration(case: Case, system: Ecosystem, package: str, manifests: Iterable[str]) -> Excerpt | None:
    for path in manifests:
        with suppress(OutOfReach):
            entries = case.after.memo(("declared", path), partial(system.declared, case.after, path)).entries
            fitting = [name for name in entries if system.provides(name, package)]
            if fitting:
                return cite(case.after, path, entries[min(fitting, key=len)].line)
    return None


def addition(system: Ecosystem, name: str, manifests: Iterable[str]) -> Addition:
    word = spelled(name)
    listed = (
        rf"""^[\s+-]*+(?:require\s+)?["']?{word}["']?(?:\[[\w,-]*\])?"""
        r"""\s*(?:[<>~!=]=|[<>] ?\d|["']?,?\s*(?:#.*)?$|v\d|\.workspace|=\s*["{]"""
        r"""|:\s*["'](?:[\d^~*>]|workspace|latest))"""
    )
    in_list = rf"""(?:dependencies|requires|dev|test)\s*=\s*\[.*["']{word}"""
    return Addition(name, rf"{listed}|{in_list}|(?:{_INSTALL}).*{word}", _NOUNS, tuple(manifests), not system.inherits)


def planned(case: Case, claim: Claim, system: Ecosystem, package: str, manifests: list[str]) -> Ruling | None:
    """The plan adds the package, under its own name or that of a distribution that provides it."""
    signs_of, stems = cache(lambda name: addition(system, name, manifests)), system.stems(package)
    for reading in before_and_own(case):
        spoken_of = reading.packet.supplied or any(map(_squeezed(reading).__contains__, stems))
        if spoken_of and (system.inherits or _concerns(case, reading, manifests)):
            for name in remembered(reading, (system, package), partial(_providers, reading, system, package)):
                if added := added_by([reading], signs_of(name)):
                    reason = f"`{name}` is not declared yet, but {who_adds(case, reading)} adds it."
                    return held(claim, reason, added[1])
        if system is ECOSYSTEMS["go"] and manifests and "go mod tidy" in text_of(reading):
            reason = f"`{package}` is not declared yet, but {who_adds(case, reading)} runs `go mod tidy`."
            return held(claim, reason, presence(case.after, manifests[0]))
    return None


def _concerns(case: Case, reading: Reading, manifests: list[str]) -> bool:
    """Another plan, which never speaks of a package's folder, adds nothing to that package."""
    if reading.packet.source == case.packet.source or reading.packet.native:
        return True
    return any(posixpath.basename(posixpath.dirname(each)).lower() in text_of(reading) for each in manifests)


def _squeezed(reading: Reading) -> str:
    return remembered(reading, _squeezed, lambda: re.sub("[-_.]", "", text_of(reading)))


def _providers(reading: Reading, system: Ecosystem, package: str) -> list[str]:
    """The package's own name, and each word of a packet that could be the name of something that provides it."""
    words = remembered(reading, _words, lambda: _words(reading))
    dashed = system is ECOSYSTEMS["python"]
    return [package, *(each for each in words if system.provides(each.replace("_", "-") if dashed else each, package))]


def _words(reading: Reading) -> list[str]:
    return sorted({re.sub(r"(?<=\w)@.*", "", each[:100]).rstrip(".") for each in _WORD.findall(text_of(reading))})


def unknown(
    case: Case, claim: Claim, system: Ecosystem, manifests: list[str], *, others_aside: bool = False
) -> Ruling | None:
    """A manifest that cannot be read, or that a plan fills in without saying how: with `others_aside`, this plan."""
    for path in manifests:
        changes = case.after.changes(path)
        if any(not others_aside or each.source == case.packet.source for each in changes if _is_unshown(each)):
            return unverifiable(claim, f"The plan changes the dependencies in `{path}` without showing them.")
        try:
            system.declared(case.after, path)
        except OutOfReach as reason:
            if case.after.origin(path) or not (any(each.snippets for each in changes) or _is_listed(case, path)):
                return unverifiable(claim, f"{reason}.")
    return None


def _is_unshown(change: Change) -> bool:
    return not change.snippets and re.search(r"dependencies|\bdeps\b", change.quote, re.I) is not None


def _is_listed(case: Case, manifest: str) -> bool:
    """Whether the packet that makes a `Cargo.toml` spells out its entries in prose."""
    makers = (each for each in before_and_own(case) if manifest in each.changed_paths)
    return any(sum(bool(_ENTRY.match(each.text)) for each in reading.sentences) > 2 for reading in makers)


def indirect(case: Case, system: Ecosystem, package: str, manifests: list[str]) -> Evidence | None:
    """A sign that the package is installed all the same, because something else needs it."""
    name = distributions.usual_distribution(package).replace("_", "-")
    spellings = (f'name = "{name}"', f'"node_modules/{package}"', f'"{package}@', f"'{package}@", f"  {package}@")
    for text in spellings[:1] if system is ECOSYSTEMS["python"] else spellings[1:]:
        if system.locks and (hits := case.tree.search(text, *(f"*{each}" for each in system.locks))):
            return hits[0]
    for path in manifests if system is ECOSYSTEMS["python"] else ():
        with suppress(OutOfReach):
            for declared, entry in system.declared(case.after, path).entries.items():
                if distributions.brings(declared, package):
                    return cite(case.after, path, entry.line)
    return None


def is_locked(case: Case, distribution: str) -> bool:
    entry, locks = f'name = "{distribution}"', (f"*{each}" for each in ECOSYSTEMS["python"].locks)
    return any(each.excerpt.startswith(entry) for each in case.tree.search(entry, *locks))


def imported_already(case: Case, system: Ecosystem, package: str, manifest: str) -> Excerpt | None:
    folder = posixpath.dirname(manifest)
    specs = [posixpath.join(folder, each) for each in system.pathspecs]
    for use in system.uses:
        text = use.format(package)
        ends = re.compile(re.escape(text) + (r"(?![\w-])" if text[-1].isalnum() else ""))
        if hits := [each for each in case.tree.search(text, *specs) if ends.search(each.excerpt)]:
            return hits[0]
    return None


def home(case: Case, system: Ecosystem, manifest: str) -> Evidence:
    """Where a manifest lists its dependencies."""
    try:
        return cite(case.after, manifest, system.declared(case.after, manifest).home.line)
    except OutOfReach:
        return presence(case.after, manifest)
