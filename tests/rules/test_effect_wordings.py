"""The many ways in which a packet counts on a function not to write."""

import pytest

from tests.support.wordings import alarms, invariant, listing, packet, rulings

# Each is false of `build_report`, which persists two calls down, and true of `assemble`.
ORDERS = [
    "1. Build the report with `{f}(rows)`.\n2. Validate it with `validate_report`.\n3. Write it with `write_report`.",
    "1. Call `{f}`.\n2. Call `validate_report`.\n3. Call `write_report`.",
    "- `report = {f}(rows)`\n- `validate_report(report)`\n- `write_report(report)`",
    "Build with `{f}`, validate, then write.",
    "First call {f}(), then validate the result, and only then save it.",
    "The order is `{f}` → `validate_report` → `write_report`.",
    "Call `{f}(rows)`. Check the result. If it is valid, persist it.",
    "Call `{f}`, and validate the report before writing it.",
    "Validate the result of `{f}()` before anything is written.",
    "Get the report from `{f}`. Nothing is written until validation passes.",
    "Write the report only after `validate_report` has accepted what `{f}` returned.",
    "### Step 1\nBuild it: `{f}(rows)`\n### Step 2\nValidate it.\n### Step 3\nWrite it to disk.",
    "1. **Build** the report (`{f}` in `app/report.py`).\n2. **Validate** it; raise on errors.\n3. **Write** it.",
    "| Step | Call |\n|---|---|\n| build | `{f}` |\n| validate | `validate_report` |\n| write | `write_report` |",
    "```python\nreport = {f}(rows)\nif validate_report(report):\n    write_report(report)\n```",
    "Write `publish(rows)`, which builds the report with `{f}`, validates it and then writes it.",
    "1. Build the report by calling `app.report.{f}`.\n2. Raise if it has no rows.\n3. Save it.",
    "Before writing, validate the report that `{f}` returns.",
    "1. Construct it via `report.{f}(rows)`\n2. Ensure it is non-empty\n3. Persist it",
    "Build the report in memory with `{f}`, then save it.",
]
DENIALS = [
    "`{f}` does not write.",
    "`{f}()` doesn't write anything.",
    "`{f}` is pure.",
    "`{f}` is a pure function, so call it freely.",
    "{f}() has no side effects.",
    "`{f}` in `app/report.py` never touches the disk.",
    "Call `{f}(rows)`, which writes nothing.",
    "Call `{f}` (pure).",
    "Use the side-effect-free `{f}`.",
    "`{f}` builds the report without persisting it.",
    "`{f}` only builds the report in memory.",
    "Call `{f}`. It does not write to disk.",
    "`{f}` is read-only.",
    "`{f}` makes no changes on disk.",
    "`{f}` has no observable side effects.",
    "Calling `{f}` performs no I/O.",
    "`{f}` must not write any files.",
    "Nothing is written by `{f}`.",
    "`{f}` returns a `dict` and does not write to disk.",
]
TRUE = [
    "1. Build the report with `build_report(rows, save=False)`.\n2. Validate it.\n3. Write it with `write_report`.",
    "1. Call `build_report`, which also persists the report.\n2. Validate it.\n3. Write a summary.",
    "Validate the rows, then call `build_report`, then write the log.",
    "Use `assemble`, not `build_report`; then validate, then write.",
    "1. Build with `assemble`. Do not call `build_report`: it writes.\n2. Validate it.\n3. Write it.",
    "1. Call `build_report`.\n2. Check that the file is there.\n3. Write a test for it.",
    "`build_report` is not pure.",
    "`build_report` does not write to the database.",
    "`build_report` does not write when `save` is false.",
    "`build_report(rows, save=False)` is pure.",
    "Unlike `build_report`, `assemble` is pure.",
    "`build_report` writes the file, so do not write it again.",
    "`build_report` does not write a header.",
]


@pytest.mark.parametrize("text", ORDERS + DENIALS)
def test_a_hidden_write_blocks_with_each_hop_as_evidence(project, text):
    found = rulings(project, packet(text.format(f="build_report")))
    blocking = [each for each in found if each.blocking]
    assert blocking, listing(found)
    for ruling in blocking:
        assert ruling.rule in ("write-order", "no-write"), listing(found)
        hops = [f"{each.path}:{each.line}" for each in ruling.evidence]
        assert hops == ["app/report.py:11", "app/store.py:11", "app/store.py:15"], listing(found)


@pytest.mark.parametrize("text", ORDERS + DENIALS)
def test_the_same_words_hold_of_a_pure_function(project, text):
    found = rulings(project, packet(text.format(f="assemble")))
    assert not alarms(found), listing(found)
    assert any(each.rule in ("write-order", "no-write") and each.status == "held" for each in found), listing(found)


@pytest.mark.parametrize("text", TRUE)
def test_a_true_account_raises_nothing(project, text):
    found = rulings(project, packet(text))
    assert not alarms(found), listing(found)


@pytest.mark.parametrize(
    ("statement", "body", "rule"),
    [
        ("`build_report` does not write", "", "no-write"),
        (
            "Nothing is written unless the report is valid",
            "Call `build_report`, and validate the result.",
            "write-order",
        ),
        ("The order is build, validate, then write", "Use `build_report` and `write_report`.", "write-order"),
    ],
)
def test_an_invariant_can_state_it(project, statement, body, rule):
    found = rulings(project, packet(body, invariant(statement)))
    assert alarms(found) == {f"blocks {rule} build_report"}, listing(found)


@pytest.mark.parametrize(
    "text",
    [
        "Make `build_report` pure.",
        "1. Change `build_report` so that it no longer saves.\n2. Call `build_report`.\n3. Validate.\n4. Write it.",
        "1. Remove the `persist` call from `build_report`.\n2. Call `build_report`.\n3. Validate.\n4. Write it.",
    ],
)
def test_a_packet_may_take_the_write_out(project, text):
    found = rulings(project, packet(text, edit="app/report.py"))
    assert not alarms(found), listing(found)
