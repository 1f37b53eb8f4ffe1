"""The rulings on pytest plugins, which a packet needs without importing: for a fixture, a mark or an option."""

from collections.abc import Iterator

from predispatch.claims.commands.operands import pytest_arguments
from predispatch.core.claim import Claim
from predispatch.core.ruling import Ruling, held, violated
from predispatch.rules.case import Case
from predispatch.rules.code.site import Site
from predispatch.rules.dependencies import declarations
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS
from predispatch.rules.toolchain import sites as commands
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of

# Only names that nobody would give to a parameter or a fixture of their own by chance.
_FIXTURES = {
    "mocker": "pytest-mock",
    "httpx_mock": "pytest-httpx",
    "respx_mock": "respx",
    "requests_mock": "requests-mock",
    "httpserver": "pytest-httpserver",
    "aiohttp_client": "pytest-aiohttp",
    "qtbot": "pytest-qt",
}
_MARKS = {"pytest.mark.asyncio": "pytest-asyncio"}
_OPTIONS = {
    **dict.fromkeys(("--cov", "--cov-report", "--cov-fail-under"), "pytest-cov"),
    **dict.fromkeys(("-n", "--numprocesses"), "pytest-xdist"),
    "--timeout": "pytest-timeout",
    "--reruns": "pytest-rerunfailures",
    "--asyncio-mode": "pytest-asyncio",
}


def rule_fixtures(site: Site) -> Iterator[Ruling | None]:
    case, text = site.case, site.snippet.text
    tests = (each for _, each in site.unit.facts.walk() if each.name.startswith("test"))
    taken = {each.name for test in tests for each in test.parameters} if "def test" in text else set()
    needs = {name: plugin for name, plugin in _FIXTURES.items() if name in taken}
    needs |= {mark: plugin for mark, plugin in _MARKS.items() if f"@{mark}" in text}
    for name, plugin in needs.items():
        # One that the tests use already comes from somewhere.
        if not (case.tree.search(name, "*.py", word=True) or speaking_of(before_and_own(case), f"def {name}(")):
            line = next(at for at, each in enumerate(site.lines, 1) if name in each)
            yield _plugin(case, site.claim(name, line), plugin, blocking=not case.reading.shared)


def rule_options(site: commands.Site) -> Iterator[Ruling | None]:
    read, call = pytest_arguments(site.call), site.call
    if read is None or call.folder.path is None or (call.launcher and "--with" in call.launcher.words):
        return
    options = {_OPTIONS[name]: name for name, _ in reversed(read.options) if name in _OPTIONS}
    for plugin, option in options.items():
        if not site.case.tree.search(f'"{option}"', "*conftest.py"):
            blocking = site.step.purpose.ordered and not site.case.reading.shared
            yield _plugin(site.case, site.claim(option), plugin, blocking=blocking)


def _plugin(case: Case, claim: Claim, plugin: str, *, blocking: bool) -> Ruling | None:
    system = ECOSYSTEMS["python"]
    manifests = system.everywhere(case.after)
    if found := declarations.declaration(case, system, plugin, manifests):
        return held(claim, f"`{found.path}` declares `{plugin}`, which has `{claim.subject}`.", found)
    if settled := declarations.planned(case, claim, system, plugin, manifests):
        return settled
    # Where no manifest has pytest itself, its plugins come from elsewhere too.
    pytest = declarations.declaration(case, system, "pytest", manifests)
    if pytest is None or declarations.unknown(case, claim, system, manifests, others_aside=not case.packet.native):
        return None
    # A lock file also names what its packages would need for their own tests.
    unlocked = (*declarations.NOT_DOCS, *(f":!*{each}" for each in system.locks if each != "Pipfile.lock"))
    spellings = (plugin, plugin.replace("-", "_"))
    if declarations.is_locked(case, plugin) or any(case.tree.search(each, *unlocked) for each in spellings):
        return None  # another package or a workflow brings it
    # Another plan that changes the dependencies, and never names the plugin, is unlikely to add it.
    blocking = blocking and not declarations.unknown(case, claim, system, manifests)
    return violated(
        claim,
        f"`{claim.subject}` needs the plugin `{plugin}`. No manifest declares that, and no task adds it.",
        pytest,
        fix=f"Add a step that declares `{plugin}`, or do without `{claim.subject}`.",
        # With no lock file, nothing shows what other packages bring along.
        blocking=blocking and any(map(case.tree.named, system.locks)),
    )
