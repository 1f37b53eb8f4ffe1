"""The many ways in which a plan presumes a file, makes one, or puts its work inside a function."""

import pytest

from tests.support.wordings import alarms, listing, rulings

MISSING = "app/billing.py"

PRESUMES = [
    "## Critical Files to Modify\n- `{}` - rounding",
    "## Files to Modify\n### 1. `{}`\nAdd rounding.",
    "## Existing patterns to follow\n- `{}` - rounding",
    "## Required Reading\n- `{}`",
    "## Relevant Files\n- `{}` - existing rounding helper",
    "#### [MODIFY] [billing.py]({})",
    "- _Leverage: app/store.py, {}_",
    "It rounds down [Source: {}]",
    "- [ ] Improve error handling in `{}`",
    "- [ ] Replace the print calls in `{}` with logging",
    "- [ ] Wrap the call in `{}` with a retry",
    "- [ ] Move the rounding out of `{}`",
    "- [ ] Split `{}` into two modules",
    "- [ ] Check `{}` for the rounding",
    "- [ ] Investigate the bug in `{}`",
    "- [ ] Update the rounding logic (`{}`)",
    "- [ ] Modify the Invoice component `{}`",
    "- [ ] Add a field in `app/config.py`, and update the totals in `{}`",
    "- [ ] Add a field, then update the totals in `{}`",
    "## Common examples\n- [ ] Update `{}` to round",
    "For `{}`, add:",
    "## Task 1: Start\nRun `npm create vite@latest web`.\n\n## Task 2: Go on\n- Modify: `{}`",
    "I'll update `{}` to round.",
    "This requires updating `{}`.",
    "`{}` needs to be updated.",
    "Currently, `{}` rounds down.",
    "The existing rounding helper (`{}`) rounds down.",
    "Follow the same pattern as `{}`.",
    "Use the helper in `{}`.",
    "- Modify: `/home/ana/work/shop/app/store.py`, `/home/ana/work/shop/app/client.py`, `/home/ana/work/shop/{}`",
]

MAY_MAKE = [
    "- Write an end-to-end test: connect, change the tools, verify the index in `{}`",
    "- Add first, follow-on and last cases in `{}`",
    "- Implement load, parse and convert steps in `{}`",
    "- Create an example in `{}`:",
    "- Unit tests for read, update in `{}`",
    "- Contract test for POST /users, use the fixtures in {}",
    "- Import command in `{}`",
    "The new helpers live in `{}`.",
    "Helpers are defined in `{}`, a new module.",
    "## Files to Modify\n- `{}` - new file for rounding",
    "## Files to Modify\n- `{}` - Create the billing module",
    "## Files to Modify\n- 🆕 `{}`",
    "## Files to Modify\n- `{}` **NEW**",
    "## Relevant Files\n- `{}` - rounding",
    "### Update billing\n**File**: `{}` (moved from `app/old/`)",
    "- Delete: `{}` — the untracked scratch file",
    "Update `{}`. If it does not exist, create it.",
    "## Task 1: Start\nWrite a failing test `{0}`.\n\n## Task 2: Go on\nExtend `{0}`.",
    "- [ ] T001 [P] Invoice model in {0}\n- [ ] T002 Extend the model in {0}",
    "## Task 1: Start\nCreate the billing module.\n\n## Task 2: Go on\nUpdate `{}` to round.",
    "## Task 1: Start\n```\napp/\n└── billing.py\n```\n\n## Task 2: Go on\nUpdate `{}` to round.",
    "## Files to Modify\n- `{}` *(new)*",
    "## Files to Modify\n- `{}` (new component)",
]

# Those of INSIDE that nothing ties to this tree.
UNTIED = {
    "In the `get_page` function, add a retry.",
    "- [ ] Modify the get_page method to retry",
    "- [ ] Update get_page to retry",
    "- [ ] Use existing `get_page` logic",
    "Locate the `fetch_pages` function.",
    "Read the limit from `Settings.max_pages`.",
    "- [ ] Update PageFetcher to retry",
    "- [ ] Leverage the existing PageFetcher",
    "Use the `load_all()` method of `Store`.",
}
INSIDE = {
    "name-exists get_page": [
        "In `get_page()`, add a retry.",
        "In the `get_page` function, add a retry.",
        "Currently, `get_page()` fetches one page.",
        "- [ ] Modify the get_page method to retry",
        "- [ ] Update get_page to retry",
        "- [ ] Optimize `get_page()`",
        "- [ ] Remove the retry from `get_page()`",
        "- [ ] Convert `get_page()` to async",
        "- [ ] Use existing `get_page` logic",
        "`get_page()` needs to be updated.",
        "## Existing code to reuse\n- `get_page()` - fetches",
        "## Functions to modify\n- `get_page()` - retry",
        "- `app/client.py` - contains `get_page()`",
    ],
    "name-exists fetch_pages": [
        "- Modify: `app/client.py`\n\nIn `fetch_pages`, add a retry.",
        "- Modify: `app/client.py`\n\nCall `fetch_pages()` for each URL.",
        "Locate the `fetch_pages` function.",
        "After `fetch_pages()`, add a helper.",
        "Add a helper below `fetch_pages()`.",
        "At the end of `fetch_pages()`, log it.",
        "Update all callers of `fetch_pages()`.",
        "Keep `fetch_pages()` unchanged.",
        "- Modify: `app/client.py` (in `fetch_pages`)",
        "- Modify: `app/client.py:4-5` (`fetch_pages` function)",
        "- Modify: `app/client.py::fetch_pages`",
        "`fetch_pages()` in `app/client.py` returns text.",
    ],
    "name-exists ENCODINGS": ["Reuse the existing `ENCODINGS` in `app/config.py`."],
    "name-member client.fetch_pages": ["Import `fetch_pages` from `app.client`."],
    "name-member Settings.max_pages": ["Read the limit from `Settings.max_pages`."],
    "name-exists PageFetcher": ["- [ ] Update PageFetcher to retry", "- [ ] Leverage the existing PageFetcher"],
    "name-exists Store": [
        "Update `Store` in `app/client.py`.",
        "- Modify: `app/client.py` - add a method to the `Store` class",
    ],
    "name-member Store.load_all": [
        "In `Store.load_all()` around line 7:",
        "It's used in `Store.load_all()` as a fallback.",
        "Use the `load_all()` method of `Store`.",
        "Fix the off-by-one in `Store.load_all`.",
    ],
    "name-member app.stores": ["Update `app.stores` to round."],
    "name-line app/long.py:90": ["`parse_row` is called at `app/long.py:40` and `app/long.py:90`."],
}

NO_CLAIM = [
    "Create `app/store.py` tests.",
    "Extend `BaseModel` for the schema.",
    "Update SQLAlchemy models.",
    "Update three.js and chart.js.",
    "Update `DATABASE_URL` to point at staging.",
    "Update `updated_at` to the current time, and change `max_tokens` to 4096.",
    "Add the key to SecretsManager.",
    "The library's API uses `sdk.aio.client.send_page()`.",
    "- Modify: `app/client.py` (`retry_page`)",
    "- Modify: `app/client.py:4-5` (`retry_page`)\n\n```python\ndef retry_page(): ...\n```",
    "- Create: `plugin/README.md`\n\n### Then\n**Create:** `README.md`",
    "Start a new project, and update `pyproject.toml`.",
    "- Create: `app/store.py` (overwrite)",
    "Create a new `app/store.py` that replaces the old one.",
    "Test case: modify `src/a.py`, delete `src/b.py`, and expect two events.",
    "## Task 1: Start\nRun `npm create vite@latest web`.\n\n## Task 2: Go on\n- Modify: `web/src/App.tsx`",
    "## Task 1: Start\nBuild the invoice form.\n\n## Task 2: Go on\nUpdate the InvoiceForm component.",
    "In `on_tick(delta)`: poll the trigger every second.",
    "Update `app.store` to round.",
    "Import `Server` from `@vendor/sdk/server/index.js`.",
    "Remove the imports from `app/store`.",
    "## Files to read\n- `vendor/sdk/src/client.ts`",
    "## References\n- Phase 4 CONTEXT.md",
    "CI runs the check via app/store.py (line 61).",
    "`MAX_ROWS = 900` must ship with it. The next plan bumps `MAX_ROWS` to 900.",
    "This plan spans two repos. The shim builds the arguments (`spawn.rs:101`).",
    "It is all there (`spawn.rs:101`, `dispatch.rs:75`, `docker.rs:41`).",
]


def plan(project, text):
    return rulings(project, f"# Plan\n\nSee `README.md`.\n\n{text}\n", "plan.md")


@pytest.mark.parametrize("text", PRESUMES)
def test_a_presumed_file_blocks_only_if_it_is_missing(project, text):
    found = plan(project, text.format(MISSING))
    assert [each for each in alarms(found) if each.startswith("blocks path-exists") and each.endswith(MISSING)]
    found = plan(project, text.format("app/report.py"))
    assert not alarms(found), listing(found)


def test_a_missing_reference_only_warns(project):
    found = plan(project, f"## References\n- **Earlier work**: `{MISSING}`")
    assert alarms(found) == {f"warns path-exists {MISSING}"}, listing(found)


@pytest.mark.parametrize("text", [*(each.format(MISSING) for each in MAY_MAKE), *NO_CLAIM])
def test_what_may_be_new_or_elsewhere_raises_nothing(project, text):
    found = plan(project, text)
    assert not alarms(found), listing(found)


@pytest.mark.parametrize(("expected", "text"), [(key, text) for key, texts in INSIDE.items() for text in texts])
def test_work_on_a_name_presumes_it(project, expected, text):
    found = plan(project, text)
    assert f"{'warns' if text in UNTIED else 'blocks'} {expected}" in alarms(found), listing(found)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("## Files to Modify\n- `app/billing.py` - add a tab (if exists)", "app/billing.py"),
        ("The client retries (`_transport.py:120`).", "_transport.py"),
        ("Add rounding in `app/src/store.py`.", "app/src/store.py"),
        ("There is a stray copy in `app/core/store.py`, oddly.", "app/core/store.py"),
    ],
)
def test_a_doubtful_path_only_warns(project, text, subject):
    found = plan(project, text)
    assert alarms(found) == {f"warns path-exists {subject}"}, listing(found)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Compare the speed of the two `load_rows` variants.", "name-exists"),
        ("Identify the rounding in `app.store`.", "name-member"),
        ("Create the `round_up()` helper.", "name-is-new"),
        ("```yaml\nfiles:\n  - app/store.py\n```", "path-exists"),
        ("Compare the speed of the two `load_all` variants.", "nothing-checked"),
    ],
)
def test_what_is_named_in_passing_is_looked_up_before_nothing_is_said_to_be_checked(project, text, rule):
    assert [each.rule for each in rulings(project, text, "plan.md")] == [rule]
