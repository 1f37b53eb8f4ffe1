"""What is worked out once stays so. These count calls, and never time them."""

import pytest

from predispatch import assess_packets
from predispatch.claims import reading
from predispatch.resolve import sources
from tests.support.packets import native

USES = "- Create: `jobs/{0}.py`\n\nWrite `jobs/{0}.py`:\n\n```python\nfrom tides import load\n\nload(1)\n```\n"


def calls_to(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda first, *rest: calls.append(first) or real(first, *rest))
    return calls


@pytest.fixture
def project(repo):
    packets = {f"packets/{name}.md": native(name, USES.format(name.lower())) for name in "ABC"}
    repo.commit({"tides.py": "def load(day): ...\n", **packets})
    return repo.root


def rulings(root, target="packets"):
    return [each.rulings for each in assess_packets(root / target, repo=root).assessments]


def test_a_file_is_parsed_once_for_many_packets(project, monkeypatch):
    monkeypatch.setenv("PREDISPATCH_CACHE", "off")
    parsed = calls_to(monkeypatch, sources, "file_facts")
    rulings(project)
    assert parsed == ["def load(day): ...\n"]


def test_a_second_run_parses_nothing_and_rules_the_same(project, monkeypatch):
    first = rulings(project)
    parsed = calls_to(monkeypatch, sources, "file_facts")
    assert (rulings(project), parsed) == (first, [])


def test_an_edited_file_is_not_answered_from_the_cache(project):
    assert not any(each.blocking for each in rulings(project)[0])
    (project / "tides.py").write_text("def lead(day): ...\n")
    assert [each.subject for each in rulings(project)[0] if each.blocking] == ["load"]


def test_an_earlier_plan_is_split_into_sentences_once(repo, monkeypatch):
    earlier = "## Task 1: One\n- Create: `one.py`\n\n## Task 2: Two\n- Create: `two.py`\n"
    repo.commit({"plans/01-first.md": earlier, "plans/02-second.md": "## Task 1: Use\n- Modify: `two.py`\n"})
    split = calls_to(monkeypatch, reading, "sentences_of")
    assert not any(each.blocking for each in rulings(repo.root, "plans/02-second.md")[0])
    assert [each.text for each in split].count("Create: `two.py`") == 1


def test_history_that_a_shallow_clone_lacked_is_found_once_it_is_fetched(repo, tmp_path):
    repo.commit({"gauge.py": "LEVEL = 1\n", "plan.md": "## Task 1: Edit\n- Modify: `gauge.py`\n"})
    repo.git("rm", "gauge.py")
    repo.git("commit", "-m", "Drop the gauge")
    clone = tmp_path / "clone"
    repo.git("clone", "--depth=1", repo.root.as_uri(), str(clone))
    assert "deleted it" not in rulings(clone, "plan.md")[0][0].reason
    repo.git("-C", str(clone), "fetch", "--unshallow")
    assert ["deleted it" in rulings(clone, "plan.md")[0][0].reason for _ in range(2)] == [True, True]
