"""Runs every example in the rules' docs and under `examples/`. Pick some with `-k PAGE`."""

import pytest

from predispatch.rules import all_rules
from tests.support.pages import check_example, read_examples
from tests.support.repo import ROOT

DOCS = [each for page in sorted((ROOT / "docs/rules").glob("*.md")) for each in read_examples(page)]
MORE = [each for page in sorted((ROOT / "tests/rules/examples").rglob("*.md")) for each in read_examples(page)]


@pytest.mark.parametrize("example", DOCS + MORE, ids=lambda example: example.id)
def test_example(example, repo):
    check_example(example, repo)


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_the_docs_show_each_rule_firing_and_not_firing(rule):
    """Under `## rule-id`, as `### Fires` and `### Passes`."""
    shown = {each.titles[2]: each for each in DOCS if each.titles[1] == rule.id}

    def fires(example):
        return any(line.split()[0] in ("blocks", "warns") and line.split()[1] == rule.id for line in example.expected)

    assert fires(shown["Fires"])
    assert not fires(shown["Passes"])
