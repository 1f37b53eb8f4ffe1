"""Each parameter of a planned pytest test is a fixture that the test can see."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.claims.file_names import is_test
from predispatch.core.change import Action, Role
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Output, Ruling, violated
from predispatch.core.text import has_word, words
from predispatch.ground.tree import parents
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.site import Site, sites
from predispatch.syntax.expressions import Call, Literal, dotted
from predispatch.syntax.facts import Definition, Passing, Sort

# Those of pytest, and of the plugins below.
_GIVEN = words(
    "self cls cache capfd capfdbinary caplog capsys capsysbinary capteesys doctest_namespace monkeypatch pytestconfig"
    " pytester record_property record_testsuite_property record_xml_attribute recwarn request subtests testdir tmp_path"
    " tmp_path_factory tmpdir tmpdir_factory mocker class_mocker module_mocker package_mocker session_mocker cov"
    " no_cover worker_id testrun_uid event_loop event_loop_policy httpx_mock respx_mock requests_mock httpserver qtbot"
    " benchmark snapshot faker freezer time_machine"
)
_GIVEN_STARTS = ("anyio_", "unused_tcp_", "unused_udp_", "free_tcp_", "free_udp_", "aiohttp_")
_KNOWN_PLUGINS = words("asyncio cov mock xdist timeout httpx benchmark randomly rerunfailures sugar watch env html")
_PLUGIN = lazy(r"\bpytest-(\w++)|\b(\w++)-pytest\b")
_MANIFESTS = ("*pyproject.toml", "*requirements*.txt", "*setup.cfg", "*setup.py", "*Pipfile", "*tox.ini")
_HOME_MADE = ("mock_", "sample_", "fake_")
_FIXTURE = lazy(r"@[\w.]{0,40}fixture\b[^\n]{0,200}+\s++(?:async )?def (\w++)")
# The plan leaves it to the worker to write or to find the fixtures.
_LEFT_OPEN = lazy(
    r"(?i)\b(?:add|creat|writ|defin|cop[yi]|mov|extract|adapt|adjust|match|mirror)\w*+[^\n.]{0,80}\bfixtures?\b"
    r"|\bfixtures? (?:to|that) (?:build|creat|mak|set)"
)


def check(case: Case) -> Iterator[Ruling]:
    if "def test_" not in case.packet.text:
        return
    said: set[str] = set()
    for site in sites(case):
        for name, line in _requests(site):
            if name not in said and (ruling := _judge(site, name, line)):
                said.add(name)
                yield ruling


def _requests(site: Site) -> Iterator[tuple[str, int]]:
    facts, path = site.unit.facts, site.unit.path
    if facts.language != "python" or "pytestmark" in site.snippet.text:
        return
    if not (is_test(path or "") or (is_guessed(site.snippet) and "assert " in site.snippet.text)):
        return
    if path and is_test(path) and "*" not in path and not _is_in_view(site, path):
        return
    classes = (each for each in facts.definitions if each.name.startswith("Test") and not each.bases)
    methods = (each for kind in classes if not kind.decorators for each in kind.members)
    for test in (*facts.definitions, *methods):
        if test.sort is Sort.FUNCTION and test.name.startswith("test_") and not site.garbled(test.line):
            for name in _left_to_pytest(test):
                lines = range(test.line, min(test.end_line, len(site.lines)) + 1)
                yield name, next((at for at in lines if has_word(name, site.lines[at - 1])), test.line)


def _is_in_view(site: Site, path: str) -> bool:
    """A file that other work is yet to write may have any fixture."""
    changes = (each for reading in site.readings for each in reading.changes if each.path == path)
    return site.case.tree.is_file(path) or any(each.action is not Action.EDIT for each in changes)


def _left_to_pytest(test: Definition) -> list[str]:
    """Any decorator but a mark may fill parameters, as `patch` and `given` do."""
    filled: set[str] = set()
    for mark in test.decorators:
        if not dotted(mark).startswith("pytest.mark."):
            return []
        if isinstance(mark, Call) and dotted(mark).endswith("parametrize"):
            names = mark.arguments[0].value if mark.arguments else None
            if not (isinstance(names, Literal) and names.string):
                return []
            filled.update(re.findall(r"\w++", names.string))
    plain = (each for each in test.parameters if each.passing in (Passing.EITHER, Passing.NAME) and not each.optional)
    return [each.name for each in plain if each.name not in filled | _GIVEN and not each.name.startswith(_GIVEN_STARTS)]


def _judge(site: Site, name: str, line: int) -> Ruling | None:
    case, files = site.case, _in_sight(site)
    if any(_binds(case.tree.text(path), name) for path in files) or _may_be_planned(site, name):
        return None
    hits = case.tree.search(name, "*.py", word=True)
    defined = [each for each in hits if f"def {name}(" in each.excerpt]
    local = [each for each in defined if name in _fixtures(case, each.path)]
    if local and not all(_is_out_of_sight(site, each.path, files) for each in local):
        return None
    if not local and (_is_taken_by_tests(case, name, hits) or _may_be_a_plugins(case, name)):
        return None
    claim, fix = site.claim(name, line), f"Add a step that defines `{name}`."
    if local:
        reason = f"The fixture `{name}` is local to `{local[0].path}`, so this test cannot see it."
        return violated(claim, reason, local[0], fix="Move it to a `conftest.py`, or define it here.", blocking=False)
    seen = [each for path in files for each in _fixtures(case, path)]
    fix = next((f"Did you mean `{each}`?" for each in nearest(name, seen, cutoff=70)), fix)
    searched = Output(f"git grep -n 'def {name}(' -- '*.py'", "\n".join(f"{it.path}:{it.line}" for it in defined[:3]))
    return violated(claim, f"No fixture is called `{name}`, and no step adds one.", searched, fix=fix, blocking=False)


def _homes(site: Site) -> list[str]:
    """The files that the test may go in."""
    named = (each.path for each in site.case.reading.mentions) if is_guessed(site.snippet) else ()
    return [path for path in dict.fromkeys((site.unit.path or "", *named)) if path.endswith(".py") and is_test(path)]


def _in_sight(site: Site) -> list[str]:
    homes = _homes(site)
    shared = (posixpath.join(folder, "conftest.py") for path in homes for folder in parents(path))
    return [path for path in dict.fromkeys((*homes, *shared)) if site.case.tree.is_file(path)]


def _is_out_of_sight(site: Site, path: str, files: list[str]) -> bool:
    """A module that is neither a test nor a `conftest.py` may be loaded as a plugin."""
    tree, homes = site.case.tree, _homes(site)
    if (
        not homes
        or any("*" in each for each in homes)
        or not posixpath.basename(path).startswith(("test_", "conftest"))
    ):
        return False
    if not any(tree.exists(posixpath.dirname(each)) for each in homes):
        return False  # the path itself may be what is wrong
    return not any(sign in tree.text(each) for each in files for sign in ("import *", "pytest_plugins"))


def _binds(text: str, name: str) -> bool:
    """Defined, imported, or named in a string as `parametrize` and `fixture(name=...)` do."""
    if name not in text:
        return False
    pattern = (
        rf"def {name}\(|^{name} ?=|\bimport (?:\([^()]{{0,2000}}|.{{0,200}})\b{name}\b"
        rf"|(?:parametrize\(|\bname=)\s*+[(\[]?['\"][\w, '\"]{{0,200}}\b{name}\b"
    )
    return re.search(pattern, text, re.M) is not None


def _may_be_planned(site: Site, name: str) -> bool:
    case = site.case
    texts = (case.packet.text, case.reading.bearings.text, *(each.text for each in case.neighbours.family()))
    if any(_binds(text, name) for text in texts):
        return True
    for reading in (*site.readings, *case.neighbours.shared()):
        if any(has_word(name, each.text) and "fixture" in each.text for each in reading.sentences):
            return True
        shown = {each.path for each in reading.snippets if each.role is Role.NEW}
        if any(path.endswith("conftest.py") and path not in shown for path in reading.changed_paths):
            return True
    return any(_LEFT_OPEN.search(each.text) for each in case.reading.sentences)


def _fixtures(case: Case, path: str) -> list[str]:
    return _FIXTURE.findall(case.tree.text(path))


def _is_taken_by_tests(case: Case, name: str, hits: list[Excerpt]) -> bool:
    """One that the tests take already comes from somewhere, unless they patch or parametrize it in."""
    taken = re.compile(rf"^(?!\s*+@).*+\n\s*+(?:async )?def test_\w++\([^()]{{0,500}}\b{name}\b", re.M)
    paths = dict.fromkeys(each.path for each in hits if is_test(each.path))
    named = any(f'name="{name}"' in each.excerpt or f"name='{name}'" in each.excerpt for each in hits)
    return named or (not name.startswith(_HOME_MADE) and any(taken.search(case.tree.text(each)) for each in paths))


def _may_be_a_plugins(case: Case, name: str) -> bool:
    lines = [each.excerpt for each in case.tree.search("pytest", *_MANIFESTS)]
    if not lines:
        return True  # pytest comes from elsewhere, and so may anything
    plugins = {"".join(each) for text in (*lines, case.reading.bearings.text) for each in _PLUGIN.findall(text)}
    return not name.startswith(_HOME_MADE) and not plugins <= _KNOWN_PLUGINS


RULE = Rule("fixture", "Each parameter of a planned pytest test is a fixture that it can see.", check)
