import re
import shlex
import shutil

import pytest

from predispatch.rules import all_rules
from tests.support.repo import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$|`[^`\n]*`", "", page.read_text(encoding="utf-8"))


def test_the_readmes_commands_print_what_it_shows(repo):
    shutil.copytree(ROOT / "packets/tides", repo.root / "packets/tides")
    repo.commit()
    sessions = re.findall(r"(?s)```console\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"))
    steps = [step.splitlines() for session in sessions for step in session.split("$ predispatch ")[1:]]
    assert len(steps) == 5
    for command, *shown in steps:
        result = repo.run(*shlex.split(command))
        assert result.status in ((0, 1) if "false" in command else (0,)), result.err
        assert [line for line in shown if line not in result.out.splitlines()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_index_lists_every_rule():
    index = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert [rule.id for rule in all_rules() if f"`{rule.id}`" not in index] == []
