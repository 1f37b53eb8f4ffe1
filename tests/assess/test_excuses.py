"""What a plan allows for only warns, and cites the line that allows for it."""

import pytest

from predispatch import assess_packets

STORE = "class Store:\n    def load_station(self, name: str) -> str:\n        return name\n"
TREE = {"tides/__init__.py": "", "tides/store.py": STORE, "tides/app.py": "x = 1\n"}
GONE = "Modify `tides/moon.py` to round the heights."


def code(*lines):
    body = "".join(f"    {line}\n" for line in lines or ("store.purge_all()",))
    return f"```python\n# tides/app.py\nfrom tides.store import Store\n\ndef run(store: Store):\n{body}```"


def task(body, before="", after=""):
    first = f"### Task 1: Run\n\n- Modify: `tides/app.py`\n\n{body}"
    return f"# Tides plan\n\n{before}\n\n{first}\n\n### Task 2: Look\n\n{after}\n"


def finding(repo, text, name="plan.md"):
    repo.commit({**TREE, name: text})
    report = assess_packets(repo.root / name, repo=repo.root)
    found = [ruling for each in report.assessments for ruling in each.rulings if ruling.status == "violated"]
    return max(found, key=lambda each: each.blocking)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (task(f"**Step 3: Add purging if missing**\n\n{code()}"), "if missing"),
        (task(f"**Step 2: Purge (optional)**\n\n{GONE}"), "(optional)"),
        (task(f"Only if the test still fails:\n\nModify `tides/app.py`:\n\n{code()}"), "Only if"),
        (task(f"Alternatively, purge it:\n\n{code()}"), "Alternatively"),
        (task(f"#### Option B: purge\n\n{code()}"), "Option B"),
        (task(f"#### Options (rejected)\n\n{GONE}"), "rejected"),
        (task("- Update `tides/moon.py` with the new names (N/A - it has no names)"), "N/A"),
        (task(f"{code()}\n\nActually, that is slow. Load each one instead."), "Actually"),
        (task(GONE, after="Read `tides/moon.py` (if it exists)."), "if it exists"),
        (task(code(), before="`purge_all` stands for whatever clears the store."), "stands for"),
        (task(code(), before="The code blocks in this plan are only illustrative."), "illustrative"),
        (task(f"{code()}\n\nRun it by hand.\n\nLook at it.\n\nAdapt the code above to the suite."), "Adapt"),
        (task(code("store.purge_all(", '    "old",', "    ...", ")")), "purge_all("),
        (task(code("# Existing clean-up logic", "store.purge_all()")), "Existing clean-up"),
        (task(code("store.load_station('a', 2)"), before="Change `load_station` to accept an extra depth."), "Change"),
        (task("Modify `tides/store.py:90-95`.", before="Line numbers may have drifted."), "drifted"),
        (task(f"Add a function shaped like:\n\n{code()}"), "shaped like"),
        (task(f"Find the exact method name first.\n\nThen write:\n\n{code()}"), "exact method name"),
        (f"# Review of the purge\n\n**Verdict:** approved\n\n{GONE}\n", "Review of the purge"),
        (f"# Tides plan\n\n## Phase 1: Round (DONE)\n\n{GONE}\n\n## Next\n\nRest.\n", "(DONE)"),
        (f"# Purging design\n\n{code()}\n", "Purging design"),
    ],
)
def test_what_the_plan_allows_for_warns(repo, text, said):
    found = finding(repo, text)
    assert not found.blocking
    cited = found.evidence[-1]
    assert said in cited.excerpt
    assert said in text.split("\n")[cited.line - 1]


@pytest.mark.parametrize(
    "text",
    [
        task(f"**Step 3: Add an optional flag**\n\n{code()}"),
        task(code()).replace("Task 1: Run", "Task 1: Run (optional)"),
        task(f"#### Fallback provider for the reader\n\n{code()}"),
        task(f"#### Option B: purge (recommended)\n\n{code()}"),
        task(f"**Step 1: Cache it (optional)**\n\n**Step 2: Purge it**\n\n{code()}"),
        task(f"If it fails:\n\n```text\nno luck\n```\n\n{code()}"),
        task(f"If it fails, stop. Then add:\n\n{code()}"),
        task("- Update `tides/moon.py` to print N/A for gaps"),
        task(f"{code()}\n\n**Step 2: Log**\n\nActually, print it instead."),
        task(f"{code()}\n\nWait for it, and log instead of printing."),
        task(code(), after="These snippets are only illustrative."),
        task(code("store.purge_all('(...)')")),
        task(code("# Existing clean-up logic", "", "store.purge_all()")),
        task(code(), before="Line numbers may have drifted."),
        f"# Tides plan\n\n## Phase 1: Read (DONE)\n\nRead.\n\n## Next\n\n{GONE}\n",
        f"# Design system plan\n\n{code()}\n",
        f"# Purging design\n\n{GONE}\n",
    ],
)
def test_a_near_miss_still_blocks(repo, text):
    assert finding(repo, text).blocking


def test_a_misspelling_blocks_even_in_a_sketch(repo):
    assert finding(repo, task(code("store.load_staton('a')"), before="All code blocks are illustrative.")).blocking
