"""The many ways in which people say that a name exists, is new, has a value or takes something."""

import pytest

from tests.support.wordings import alarms, listing, packet, rulings

FALSE = {
    "name-exists get_page": [
        "Update `get_page` to retry.",
        "Update get_page() so that it retries.",
        "Reuse the existing `get_page()` helper.",
        "The `get_page` function already handles redirects.",
        "`get_page` is defined in `app/store.py`.",
        "`app/store.py` defines `get_page`.",
        "Call `get_page()` from `app/store.py`.",
        "Use `get_page` (`app/store.py:6`) for this.",
        "In `app/client.py`, change `get_page` to retry.",
        "Follow `app/store.py::get_page`.",
        "Wire the retry loop into `get_page`.",
        "Rename `get_page` to `read_page`.",
        "Extend the function `get_page`.",
        "There is already a `get_page` function in `app/client.py`.",
        "Use the `get_page` helper.",
        "Replace `get_page()` with a retrying version.",
        "Insert the call after `get_page()` in `app/client.py`.",
    ],
    "name-exists fetch_pages": ["Call `fetch_pages()` for each URL.", "It then calls `fetch_pages(url)`."],
    "name-exists assemble": ["`assemble()` lives in `app/store.py`.", "Use `assemble` from `app/store.py`."],
    "name-exists spawn_boss": ["Update `spawn_boss` in `scripts/level.gd`."],
    "name-exists page_sizes": ["Read the `page_sizes` field."],
    "name-member Settings.page_sizes": [
        "Limit each request to `Settings.page_sizes`.",
        "Use Settings.page_sizes as the limit.",
        "Read the `page_sizes` field of `Settings`.",
        "The field `page_sizes` on `Settings` gives the limit.",
        "`Settings` has the fields `base_url` and `page_sizes`.",
        "`Settings`'s `page_sizes` gives the limit.",
        "Read `page_sizes` from `Settings`.",
        "`Settings` already has `page_sizes`.",
    ],
    "name-member config.page_sizes": ["Pass `config.page_sizes` as the limit."],
    "name-member Store.load_all": ["Call `Store.load_all()`.", "Get the rows with `Store.load_all()`."],
    "name-member store.save_all": ["Call `store.save_all()` at the end.", "Import `save_all` from `app.store`."],
    "name-member Store.load_rows": ["`Store.load_rows` is defined in `app/report.py`."],
    "name-line app/long.py:10": [
        "`parse_row` (`app/long.py:10`) strips the text.",
        "See `parse_row()` at `app/long.py:10`.",
        "`app/long.py:10` defines `parse_row`.",
        "`app/long.py:10` (`parse_row`) strips the text.",
        "`parse_row` in `app/long.py`, line 10, strips the text.",
        "The parse_row function in app/long.py (around line 10) strips the text.",
        "In `app/long.py`, `parse_row` starts at line 10.",
        "Read `parse_row` at line 10 of `app/long.py`.",
    ],
    "name-line app/long.py:10-49": ["Read `parse_row` (`app/long.py:10-49`)."],
    "name-line app/long.py:70": ["`parse_row` is defined at `app/long.py:70`."],
    "name-is-new fetch_page": [
        "Add a new function `fetch_page`.",
        "Create `fetch_page()` in `app/client.py`.",
        "Add `fetch_page()` to `app/client.py`.",
        "`fetch_page` does not exist yet.",
        "There is no `fetch_page` in `app/client.py`.",
        "Write a new `fetch_page` helper in `app/client.py`.",
    ],
    "name-is-new page_size": ["`Settings` has no `page_size` field."],
    "constant-value MAX_ROWS": [
        "`MAX_ROWS` is 100.",
        "`MAX_ROWS` is currently `100`.",
        "Stop at `MAX_ROWS` (100).",
        "Stop at `MAX_ROWS = 100`.",
        "MAX_ROWS in app/config.py is set to 100.",
        "`app/config.py` defines `MAX_ROWS = 100`.",
        "`app/config.py` sets `MAX_ROWS` to 100.",
        "The constant `MAX_ROWS` (`app/config.py:3`) equals 100.",
    ],
    "constant-value TIMEOUT_MS": ["`TIMEOUT_MS` is 10 seconds."],
    "constant-value ENCODING": ['`ENCODING` is `"latin-1"`.'],
    "constant-value MAX_LIVES": ["`MAX_LIVES` is 5."],
    "constant-value Settings.page_size": ["`Settings.page_size` defaults to 20."],
    "name-signature assemble": [
        "Call `assemble(rows, title)`.",
        "Call `assemble(rows, title='x')`.",
        "The signature is `assemble(records)`.",
        "`assemble(rows: list, title: str) -> dict` gives the report.",
        "`assemble` takes two arguments.",
        "`assemble` accepts a `title` parameter.",
        "`assemble()` takes `rows` and `title`.",
    ],
    "name-signature fetch_page": [
        "Call `fetch_page(url)`.",
        "Call the existing `fetch_page(config, url)`.",
        "Call `fetch_page(url, config, True)`.",
    ],
}

TRUE = [
    "Update `fetch_page` to retry.",
    "Add `get_page()`, and then call `get_page()` from `fetch_page`.",
    "Use `asyncio.gather` and `functools.partial()`.",
    "Call `read_csv()` on the file.",
    "Do not call `get_page`.",
    "Keep MAX_ROWS = 0x1F4, but try MAX_ROWS=7 in the shell.",
    "The existing E2E: app/store.py drives it.",
    "Wire the button to call `show_list()`.",
    "Write a tiny helper `get_page(url)` in `app/client.py`.",
    "Update `get_page` if it exists, or else create it.",
    "Use a name such as `get_page`.",
    "Update the GitHub workflow and the PostgreSQL notes.",
    "Call `assemble()` from `app/client.py`.",
    "Call `assemble(rows)` and `build_report(rows, save=False)`.",
    "Call `fetch_page(...)`, or `fetch_page(url, ...)`.",
    "Change `fetch_page(url, config, retries)` to take the count.",
    "`fetch_page(url: str, config: Settings, *, strict: bool = False) -> str` fetches one page.",
    "`build_report` takes `rows` and `save`.",
    "`parse_row` (`app/long.py:40`) strips the text.",
    "`parse_row` (`app/long.py:55-60`) strips the text.",
    "`parse_row` is around line 45 of `app/long.py`.",
    "Create a `Settings` and pass it on.",
    "Add `fetch_page` to the exports.",
    "Add a call to `assemble()` in `app/client.py`.",
    "There is no `get_page` yet.",
    "`Settings` has no `retries` field.",
    "`MAX_ROWS` is 500, `TIMEOUT_MS` is 30 seconds and `ENCODING` is `utf-8`.",
    "If `MAX_ROWS` is 0, fetch nothing.",
    "Run it with `MAX_ROWS=10`.",
    "Use `Settings.page_size`, `config.base_url` and `Store.load_rows()`.",
    "Return `response.status_code` and `Path.home()`.",
    "`spawn_enemy` is defined in `scripts/level.gd`.",
    "Replace `fetch_page` with a new `fetch_page` function.",
]


@pytest.mark.parametrize(("expected", "text"), [(key, text) for key, texts in FALSE.items() for text in texts])
def test_a_false_statement_blocks(project, expected, text):
    found = rulings(project, packet(text))
    assert f"blocks {expected}" in alarms(found), listing(found)


@pytest.mark.parametrize("text", TRUE)
def test_a_true_statement_raises_nothing(project, text):
    found = rulings(project, packet(text))
    assert not alarms(found), listing(found)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("`parse_row` (`app/long.py:34`) strips it.", "app/long.py:34", "app/long.py:40"),
        ("`parse_row` (`app/long.py:10-49`) strips it.", "app/long.py:10-49", "app/long.py:40-79"),
        ("In `app/long.py`, `parse_row` starts at line 10.", "line 10", "line 40"),
        ("Use `Settings.page_sizes`.", "page_sizes", "page_size"),
        ("`MAX_ROWS` is 100.", "100", "500"),
    ],
)
def test_one_clear_answer_is_offered_as_an_edit(project, text, old, new):
    edits = [edit for each in rulings(project, packet(text)) for edit in each.edits]
    assert [(each.old, each.new) for each in edits] == [(old, new)]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('kind = "name"\nsubject = "fetch_page"\npath = "app/client.py"\nat = 4', None),
        ('kind = "name"\nsubject = "fetch_page"\npath = "app/store.py"', "name-exists fetch_page"),
        ('kind = "name"\nsubject = "parse_row"\npath = "app/long.py"\nat = 30', "name-line parse_row"),
        ('kind = "name"\nsubject = "Settings.retries"', "name-member Settings.retries"),
        ('kind = "name"\nsubject = "Settings.retries"\nintent = "absent"', None),
        ('kind = "name"\nsubject = "fetch_page"\nintent = "created"', "name-is-new fetch_page"),
        ('kind = "constant"\nsubject = "MAX_ROWS"\nvalue = "500"', None),
        ('kind = "constant"\nsubject = "MAX_ROWS"\nvalue = "5"', "constant-value MAX_ROWS"),
        ('kind = "constant"\nsubject = "MIN_ROWS"\nvalue = "5"', "constant-value MIN_ROWS"),
        ('kind = "signature"\nsubject = "fetch_page"\nparameters = ["url", "config", "strict"]', None),
        ('kind = "signature"\nsubject = "fetch_page"\nparameters = ["url"]', "name-signature fetch_page"),
        ('kind = "no-write"\nsubject = "assemble"', None),
        ('kind = "no-write"\nsubject = "build_report"', "no-write build_report"),
    ],
)
def test_a_claim_can_be_stated_in_a_table(project, table, expected):
    found = rulings(project, packet(header=f"[[claims]]\n{table}"))
    assert alarms(found) == ({f"blocks {expected}"} if expected else set()), listing(found)


@pytest.mark.parametrize(
    "text",
    ["`a_b` and " * 1900, "update a_b " * 1700, "a_b(" * 4900, "`Settings` has " * 1300, "validate, then write " * 900],
    ids=lambda text: text[:12],
)
def test_a_paragraph_of_nothing_but_names_is_read_to_its_end(project, text):
    found = rulings(project, packet(f"{text}\n\nUpdate `get_page`."))
    assert "blocks name-exists get_page" in alarms(found)
