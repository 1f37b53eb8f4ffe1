"""A file as people really save it gives the rulings that a clean one does."""

import re
import unicodedata

import pytest

from tests.support.shop import FILES, FLAWS, HEADER, SOUND, outcomes

SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "windows": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "backslashes": lambda text: re.sub(r"(?<=`shop)/|(?<=`data)/", r"\\", text).encode(),
    "bullets": lambda text: text.replace("\n- ", "\n• ").encode(),
    "case": lambda text: re.sub(r"(?m)^## .*", lambda heading: heading[0].lower(), text).encode(),
}
ENCODED = ["crlf", "mark", "utf-16", "windows", "decomposed"]


def assess(repo, target):
    return outcomes(repo.run("assess", target, "--format", "json"))


@pytest.mark.parametrize("head", [HEADER, "# Menu\n### Task 1: Price the café menu\n"], ids=["packet", "plan"])
def test_a_packet_or_plan(repo, head):
    text = head + (SOUND + FLAWS).replace("## ", "## " if head == HEADER else "#### ")
    repo.commit({**FILES, "my plans/the menu.md": text})
    clean = assess(repo, "my plans/the menu.md")
    assert len(clean) > 8 and sum(blocking for *_, blocking in clean) == 2
    for name, save in SAVED.items():
        repo.write({"my plans/the menu.md": save(text)})
        assert assess(repo, "my plans\\the menu.md") == clean, name


@pytest.mark.parametrize("name", ENCODED)
def test_settings(repo, name):
    settings = 'disable = ["path-is-new"]\nplans = ["tâches à faire"]\ninputs = ["data/café prices.csv"]\n'
    repo.commit({path: text for path, text in FILES.items() if "é" not in path})
    repo.write({**FILES, "tâches à faire/menu.md": HEADER + SOUND, "predispatch.toml": settings})
    clean = outcomes(repo.run("assess", "--format", "json"))
    assert {status for _, _, status, _ in clean} == {"held"}
    repo.write({"predispatch.toml": SAVED[name](settings)})
    assert outcomes(repo.run("assess", "--format", "json")) == clean


def test_settings_may_spell_paths_with_backslashes(repo):
    repo.commit({name: text for name, text in FILES.items() if "é" not in name})
    settings = "plans = ['my\\tasks']\ninputs = ['.\\data\\café prices.csv']\n"
    repo.write({**FILES, "my/tasks/menu.md": HEADER + SOUND, "predispatch.toml": settings})
    assert {status for _, _, status, _ in outcomes(repo.run("assess", "--format", "json"))} == {"held"}


def test_a_pin_survives_an_editor_or_a_checkout(repo):
    repo.commit({**FILES, "packets/A1.md": HEADER + SOUND})
    assert repo.run("assess", "packets/A1.md", "--pin").status == 0
    pin = ".predispatch/assessments/A1.json"
    text = (repo.root / pin).read_text(encoding="utf-8")
    for name in ("crlf", "mark", "utf-16"):
        repo.write({pin: SAVED[name](text), "packets/A1.md": SAVED[name](HEADER + SOUND)})
        assert repo.run("gate", "packets/A1.md").out == HEADER + SOUND, name


def test_a_target_in_either_form_of_an_accent(repo):
    repo.commit({**FILES, unicodedata.normalize("NFD", "café.md"): HEADER + SOUND, "thé.md": "Read `shop/tax.py`."})
    for target in (
        "café.md",
        "HEAD:café.md",
        *(unicodedata.normalize("NFD", each) for each in ("thé.md", "HEAD:thé.md")),
    ):
        assert repo.run("assess", target).status == 0, target


@pytest.mark.parametrize("name", ["crlf", "mark", "windows"])
def test_the_files_that_a_packet_leads_to(repo, name):
    repo.commit({**FILES, "packets/A1.md": HEADER + SOUND + FLAWS})
    clean = assess(repo, "packets")
    repo.commit({path: SAVED[name](text) for path, text in FILES.items()})
    assert assess(repo, "packets") == clean


@pytest.mark.parametrize("path", ["docs/plans/Rates.MD", "specs/001-rates/TASKS.md"])
def test_a_plan_is_found_whatever_the_case_of_its_name(repo, path):
    repo.commit(FILES)
    repo.write({path: "- [ ] T001 Modify `shop/gone.py`\n"})
    assert [each["packet"]["source"] for each in repo.run("assess", "--format", "json").json["assessments"]] == [path]
    repo.commit()
    assert len(repo.run("backtest", "--format", "json").json["sent_back"]) == 1


@pytest.mark.parametrize("changed", ["plan.md", "shop/menu.py"])
def test_a_name_in_either_form_of_an_accent(repo, changed):
    plan = "Call the existing `café_price()` in `shop/menu.py`.\n\n```python\nfrom shop.menu import café_price\n```\n"
    files = {"plan.md": plan, "shop/__init__.py": "", "shop/menu.py": "def café_price():\n    return 3\n"}
    repo.commit(files)
    clean = assess(repo, "plan.md")
    assert [status for _, rule, status, _ in clean if rule in ("name-exists", "import")] == ["held", "held"]
    repo.write({changed: SAVED["decomposed"](files[changed])})
    assert assess(repo, "plan.md") == clean
