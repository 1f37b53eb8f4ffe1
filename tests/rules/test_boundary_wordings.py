"""The many ways in which a packet asks for more than its boundary allows."""

import pytest

from tests.support.pages import told
from tests.support.wordings import alarms, invariant, listing, packet, rulings

NEEDS_TWO_FIELDS = [
    "`Settings.max_retries` and `Settings.backoff` control the loop",
    "Settings.max_retries and Settings.backoff control the loop",
    "The loop uses `settings.max_retries` and `settings.backoff`",
    "The loop uses `config.max_retries` and `config.backoff`",
    "The loop uses `self._cfg.max_retries` and `self._cfg.backoff`",
    "The loop uses `app.config.Settings.max_retries` and `.backoff`",
    "`Settings` has `max_retries` and `backoff`",
    "`Settings` must expose both `max_retries` and `backoff`",
    "`Settings` carries `max_retries: int` and `backoff: float`",
    "`Settings` gains two fields, `max_retries` and `backoff`",
    "Settings has the fields max_retries and backoff",
    "Settings exposes max_retries and backoff",
    "The typed config `Settings` (`app/config.py`) provides `max_retries` and `backoff`",
    "`max_retries` and `backoff` are fields of `Settings`",
    "`max_retries` and `backoff` come from `Settings`, not from the environment",
    "`max_retries` and `backoff` are read from the typed `Settings` object",
    "`fetch_page` reads `max_retries` and `backoff` from `Settings`",
    "`fetch_page` honours the `max_retries` and `backoff` fields on the `Settings` dataclass",
    "No literal is used: the client takes `max_retries` and `backoff` off `Settings`",
    "The policy is configurable through `Settings` (`max_retries`, `backoff`)",
    "The policy comes from `Settings`: `max_retries` for the count and `backoff` for the wait",
    "Retries follow `max_retries` and `backoff`, both of which live on `Settings`",
    "`max_retries` and `backoff` are read from the typed config",
    "The config object carries `max_retries` and `backoff`",
    "`Settings(base_url='x', max_retries=3, backoff=1.0)` makes the client retry",
    "Every `Settings` instance has a `max_retries` (int, default 3) and a `backoff` (float)",
    "settings.max_retries and settings.backoff are used for every request",
    "`Settings` is the single source of truth for `max_retries` and `backoff`",
    "`max_retries` and `backoff` are not constants; they are fields of `Settings`",
    "Nothing is hard-coded; `Settings.max_retries`/`Settings.backoff` decide",
    "The client never retries more than `Settings.max_retries` times, and does not exceed `Settings.backoff`",
]

SATISFIABLE = [
    "`Settings.page_size` limits each request",
    "`Settings` has `base_url` and `page_size`",
    "`Settings` is unchanged",
    "`Settings` has no `max_retries`",
    "`fetch_page` takes a `max_retries` argument and a `Settings`",
    "`fetch_page` returns a dict with the keys `rows` and `next_page`, sized by `Settings`",
    "`retry_page` reads `page_size` from `Settings`",
    "`retry_page()` takes its limit from `Settings`",
    "`fetch_page` raises `RetryError` when the URL in `Settings` is down",
    "The `RETRY_LIMIT` constant overrides `Settings`",
    "`app/config.py` is not modified",
    "`MAX_ROWS` is 500",
    "`max_retries` is a parameter of `fetch_page`, not a field of `Settings`",
    "`retry_with_backoff` wraps `fetch_page` and leaves `Settings` alone",
    "Logs carry `attempt_number` and the `base_url` from `Settings`",
    "`app/a01.py` exists and exports `retry_page`",
    "The run writes `out/pages.json`",
    "No field is added to `Settings`, and `max_retries` stays a local of `fetch_page`",
]

OBSTRUCTED = {
    "`MAX_ROWS` is 1000": "MAX_ROWS",
    "`assemble` accepts a `title` parameter": "assemble",
    "`write_report` is removed": "write_report",
    "`app/store.py` exports `load_everything`": "load_everything",
    "`Store.load_all()` returns every row": "Store.load_all",
    "`README.md` is updated": "README.md",
    "`README.md` documents the new flag": "README.md",
    "`app/long.py` is deleted": "app/long.py",
    "`tests/test_retry.py` exists": "tests/test_retry.py",
    "`pytest tests/test_retry.py` passes": "tests/test_retry.py",
}


def as_invariant(text, **more):
    return packet(header=invariant(text), **more)


def as_line_of_done(text, **more):
    return packet(f"## Definition of done\n- [ ] {text}", **more)


@pytest.mark.parametrize(
    ("form", "text"),
    [
        *((as_invariant, text) for text in NEEDS_TWO_FIELDS),
        *((as_line_of_done, text) for text in NEEDS_TWO_FIELDS[::6]),
        (as_line_of_done, "`Settings` has these fields:\n  - `max_retries`\n  - `backoff`"),
    ],
)
def test_two_fields_on_a_type_that_may_not_be_edited(project, form, text):
    found = rulings(project, form(text))
    blocking = [each for each in found if each.blocking]
    assert {each.rule for each in blocking} == {"invariant-satisfiable"}, listing(found)
    assert "max_retries" in {each.subject.rpartition(".")[2] for each in blocking}, listing(found)
    assert len(blocking) == 2 or " backoff" in text, listing(found)
    assert all(word in told(each) for each in blocking for word in ("app/config.py:9", "prerequisite", "boundary"))


@pytest.mark.parametrize("text", NEEDS_TWO_FIELDS)
def test_a_wider_boundary_repairs_it(project, text):
    found = rulings(project, as_invariant(text, edit="app/config.py"))
    assert not alarms(found), listing(found)


@pytest.mark.parametrize("text", SATISFIABLE)
def test_a_satisfiable_invariant_raises_nothing(project, text):
    found = rulings(project, as_invariant(text))
    assert not alarms(found), listing(found)


@pytest.mark.parametrize(("text", "subject"), OBSTRUCTED.items())
def test_other_goals_that_no_permitted_diff_can_meet(project, text, subject):
    found = rulings(project, as_line_of_done(text))
    assert f"blocks invariant-satisfiable {subject}" in alarms(found), listing(found)


@pytest.mark.parametrize(
    ("path", "code", "line"),
    [
        ("web/config.ts", "\nexport interface RelayConfig {\n  host: string;\n}\n", 2),
        ("web/config.ts", "\nexport type RelayConfig = {\n  host: string;\n};\n", 2),
        ("web/config.ts", "\nexport class RelayConfig {\n  host = '';\n}\n", 2),
        ("relay/config.go", "package relay\n\ntype RelayConfig struct {\n\tHost string\n}\n", 3),
        (
            "src/config.rs",
            "#[derive(Debug, Clone, serde::Deserialize)]\npub struct RelayConfig {\n    pub host: String,\n}\n",
            2,
        ),
        ("relay/config.py", "from pydantic import BaseModel\nclass RelayConfig(BaseModel):\n    host: str\n", 2),
        (
            "relay/config.py",
            "from pydantic_settings import BaseSettings\nclass RelayConfig(BaseSettings):\n    host: str\n",
            2,
        ),
        ("relay/config.py", "from typing import TypedDict\nclass RelayConfig(TypedDict):\n    host: str\n", 2),
    ],
)
def test_the_typed_config_in_each_language(repo, path, code, line):
    client = path.replace("config", "client")
    repo.commit({path: code.encode(), client: "\n", "go.mod": "module example.org/relay\n"})
    found = rulings(repo, as_invariant("`RelayConfig` has `host`, `MaxRetries` and `backoff`", edit=client))
    blocking = [each for each in found if each.blocking]
    assert [each.subject for each in blocking] == ["RelayConfig.MaxRetries", "RelayConfig.backoff"], listing(found)
    assert all(f"{path}:{line}" in told(each) for each in blocking)


@pytest.mark.parametrize(
    "text",
    [
        "Update `app/config.py` with the limit.",
        "Add the limit to app/config.py.",
        "In `app/config.py`, add a limit.",
        "Add a `max_retries` field to `Settings`.",
        "Add `Settings.max_retries`.",
        "Delete `app/config.py`.",
        "Run `git mv app/config.py app/a01.py`.",
        "Also change `MAX_ROWS` to 900.",
        "Append this:\n\n```python\n# app/config.py\nLIMIT = 3\n```",
    ],
)
def test_a_step_outside_the_boundary_blocks(project, text):
    found = rulings(project, packet(text))
    assert "blocks boundary-edit app/config.py" in alarms(found), listing(found)


@pytest.mark.parametrize(
    "text",
    [
        "Read `app/config.py` first.",
        "Do not edit `app/config.py`.",
        "Import `Settings` from `app/config.py`.",
        "Copy the style of `app/config.py`.",
        "Add a call to `assemble`.",
        "Extend `Store` in a subclass.",
        "The job writes its result to `out/result.json`.",
        "Write the result to `out/result.json`.",
        "Add a retry like the one in `app/store.py`.",
        "Implement it with the `persist` helper in `app/store.py`.",
        "Add the rows to `Store` one at a time.",
        "`app/config.py` has:\n\n```python\nMAX_ROWS = 500\n```",
    ],
)
def test_a_step_that_only_uses_another_file_raises_nothing(project, text):
    found = rulings(project, packet(text))
    assert not alarms(found), listing(found)
