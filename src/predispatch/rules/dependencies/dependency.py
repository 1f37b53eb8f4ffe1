"""A package that is imported, or called a dependency, is declared in the right manifest or added by a step."""

from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.commands.kinds import DependencyClaim
from predispatch.claims.commands.steps import find_steps
from predispatch.claims.dependencies import find_dependencies, find_tools
from predispatch.claims.passing_code import passing_code
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, Status, held, unverifiable, violated
from predispatch.ground.toolchain import node
from predispatch.packet import whole
from predispatch.resolve.values import Foreign
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.excuses import is_set_aside
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.site import Site, sites, sites_of
from predispatch.rules.dependencies import declarations
from predispatch.rules.dependencies.build_backend import rule_backends
from predispatch.rules.dependencies.called_dependency import rule_called, rule_tool
from predispatch.rules.dependencies.crates import crates_in_paths, may_be_a_module, siblings
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS, Ecosystem
from predispatch.rules.dependencies.implied import implied_imports, may_be_another
from predispatch.rules.dependencies.inherited import rule_inherited
from predispatch.rules.dependencies.plugins import rule_fixtures, rule_options
from predispatch.rules.dependencies.told_to_use import rule_libraries
from predispatch.rules.order import needs_first
from predispatch.rules.toolchain.additions import added_by
from predispatch.rules.toolchain.plan_text import afterwards, who_adds
from predispatch.rules.toolchain.sites import rule_on
from predispatch.syntax.expressions import Import
from predispatch.syntax.languages import language_of

_BUILDS = lazy(r"\bcargo (?:build|check|test|clippy)\b")


def check(case: Case) -> Iterator[Ruling]:
    for claim in (*case.declared(DependencyClaim), *case.found(find_dependencies)):
        yield rule_called(case, claim)
    yield from filter(None, (rule_tool(case, each) for each in case.found(find_tools)))
    yield from rule_backends(case)
    yield from rule_inherited(case)
    yield from rule_on(case, rule_options)
    seen: set[tuple[str, str | None]] = set()
    for site in sites(case):
        language = site.unit.facts.language
        system = ECOSYSTEMS[language]
        for imported in (*site.unit.facts.imports, *(crates_in_paths(site) if language == "rust" else ())):
            package = system.package(imported.module)
            if package and (package, site.unit.path) not in seen and _must_be_declared(site, imported, package):
                seen.add((package, site.unit.path))
                yield _imported(site, system, imported, package)
        for ruling in filter(None, rule_fixtures(site) if language == "python" else ()):
            if (ruling.subject, None) not in seen:
                seen.add((ruling.subject, None))
                yield ruling
    packages = {package for package, _ in seen}
    yield from _unshown(case, packages)
    called = (*case.found(find_dependencies), *(each.claim for each in case.found(find_tools)))
    yield from rule_libraries(case, packages | {each.subject for each in called}, seen)


def _unshown(case: Case, seen: set[str]) -> Iterator[Ruling]:
    """Warnings of packages that no block imports: a sentence does, or code uses their customary names."""
    in_prose = list(sites_of(case, case.found(passing_code)))
    told = ((site, "", each) for site in in_prose for each in site.unit.facts.imports)
    implied = ((site, *each) for site in (*sites(case), *in_prose) for each in implied_imports(site))
    for site, name, imported in (*implied, *told):
        system = ECOSYSTEMS[site.unit.facts.language]
        package = system.package(imported.module)
        if not package or package in seen or not _must_be_declared(site, imported, package):
            continue
        seen.add(package)
        ruling = _imported(site, system, imported, package, name)
        if ruling.status is Status.VIOLATED and not (name and (may_be_another(site, name) or is_set_aside(site))):
            yield replace(ruling, blocking=False)


def _must_be_declared(site: Site, imported: Import, package: str) -> bool:
    ground, language = site.case.after, site.unit.facts.language
    if site.garbled(imported.line):
        return False
    if language == "rust" and (manifest := siblings(ground).get(package)):
        # A workspace's other crates are dependencies like any.
        own = declarations.own_manifests(site.case, ECOSYSTEMS[language], site.unit.path)
        return site.unit.path is not None and manifest not in own and not may_be_a_module(site.case, package)
    if not isinstance(site.code.module(site.unit, imported), Foreign):
        return False
    if language == "python":  # a script may put any folder on its path
        return not ground.named(f"{package}.py") and not ground.named(f"{package}/__init__.py")
    return language != "typescript" or package not in node.packages(ground)


def _imported(site: Site, system: Ecosystem, imported: Import, package: str, name: str = "") -> Ruling:
    """`name` is what the code calls the package, where it shows no import."""
    case, path = site.case, site.unit.path
    shown = (at for at, line in enumerate(site.lines, 1) if at >= imported.line and package in line)
    claim = site.claim(name, imported.line) if name else site.claim(package, next(shown, imported.line))
    own = declarations.own_manifests(case, system, path)
    if not own:
        return unverifiable(claim, f"The repository has no `{system.names[0]}` that could declare `{package}`.")
    if found := declarations.declaration(case, system, package, own):
        return held(claim, f"`{found.path}` declares `{package}`.", found)
    if settled := declarations.planned(case, claim, system, package, own) or declarations.unknown(
        case, claim, system, own
    ):
        return _too_late(site, settled, package) or settled
    reason = f"`{own[0]}` does not declare `{package}`"
    if site.unit.facts.guarded(imported.line):
        return unverifiable(claim, f"{reason}, but the code allows for that.")
    if used := declarations.imported_already(case, system, package, own[0]):
        return unverifiable(claim, f"{reason}, but its code imports it already.", used)
    other = declarations.declaration(case, system, package, system.everywhere(case.after))
    if not other and (brought := declarations.indirect(case, system, package, own)):
        if system is ECOSYSTEMS["python"]:
            return unverifiable(claim, f"{reason}, but another package brings it in.", brought, fix="Declare it.")
        reason += ". Another package brings it in, so importing it works only where the installer hoists it."
        return violated(claim, reason, brought, fix="Declare it.", blocking=False)
    # Installed packages are often shared across a repository, so another manifest's may do by luck.
    blocking = not (other and system.inherits) and _is_certain(site, system, package, own)
    if later := added_by(afterwards(case), declarations.addition(system, package, own)):
        fix, edits = needs_first(case, later[0].packet.key)
        reason += f". Only {who_adds(case, later[0])} adds it, and nothing puts that first."
        return violated(claim, reason, later[1], fix=fix, edits=edits, blocking=blocking)
    return violated(
        claim,
        f"{reason}, and no task adds it." + (f" `{other.path}` has it, but does not apply here." if other else ""),
        declarations.home(case, system, own[0]),
        *filter(None, [other]),
        fix=f"Add a step that declares it in `{own[0]}`, or use what the project has.",
        blocking=blocking,
    )


def _too_late(site: Site, planned: Ruling, package: str) -> Ruling | None:
    """A later step of this task adds the crate, but a build must pass before that."""
    case, added = site.case, planned.evidence[0] if planned.status is Status.HELD else None
    if site.unit.facts.language != "rust" or not isinstance(added, Excerpt) or added.path != case.packet.source:
        return None
    if case.reading.shared or not case.before.is_file(site.unit.path or "") or is_guessed(site.snippet):
        return None  # a new file is not compiled until a module declares it
    between = (each for each in case.found(find_steps) if site.snippet.line < each.line < (added.line or 0))
    builds = (each for each in between if each.purpose.verifies and not each.purpose.fails)
    build = next((each for each in builds if _BUILDS.search(each.statement.text)), None)
    if build is None:
        return None
    reason = f"`{package}` is not declared until line {added.line}, so the build at line {build.line} fails."
    claim = Claim(subject=package, line=planned.line, quote=planned.quote)
    return violated(claim, reason, added, fix="Declare it in the step that first uses it.", blocking=False)


def _is_certain(site: Site, system: Ecosystem, package: str, own: list[str]) -> bool:
    case, path = site.case, site.unit.path
    if path is None or case.reading.shared:
        return False
    if system is ECOSYSTEMS["python"]:  # what a plan adds brings packages along that no lock file shows yet
        return case.packet.native or not any(map(case.after.changes, own))
    if not case.after.origin(own[0]) and not any(each.snippets for each in case.after.changes(own[0])):
        return False  # only prose lists what the new manifest holds
    if not is_guessed(site.snippet):
        return True
    if case.packet.format == whole.FORMAT:  # a design that outlines its code may mean to adopt the package
        return False
    # Nothing by the code names its file, so it may be meant for another package that the task changes.
    alike = (each for each in case.reading.changed_paths if language_of(each) == site.unit.facts.language)
    return not any(
        declarations.declaration(case, system, package, declarations.own_manifests(case, system, each))
        for each in alike
    )


RULE = Rule(
    "dependency",
    "A package that is imported, or called a dependency, is declared in the right manifest or added by a step.",
    check,
    (DependencyClaim,),
)
