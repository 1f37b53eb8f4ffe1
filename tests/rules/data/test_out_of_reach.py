"""Data that cannot be read is `unverifiable`, with the reason: never absent and never held."""

import gzip
import sys

import pytest

from predispatch import Options, assess_packets
from predispatch.ground.data import document

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"


def rulings(repo, text, *claims, **options):
    tables = "".join(f"[[claims]]\n{claim}\n" for claim in claims)
    repo.write({"packets/A.md": f'+++\nid = "A"\ngoal = "Load"\n{tables}+++\n{text}\n'})
    report = assess_packets(repo.root / "packets", repo=repo.root, options=Options(**options))
    assert not report.errors
    return [each for each in report.assessments[0].rulings if each.rule.startswith(("data-", "sql-", "folder-"))]


@pytest.mark.parametrize(
    ("name", "content", "reason", "blocks"),
    [
        ("a.csv", POINTER, "LFS pointer", True),
        ("a.csv.gz", gzip.compress(b"a,b\n1,2\n" * 50, mtime=0)[:-12], "damaged gzip", True),
        ("a.csv", b"\0\1\2\3\0\0\0\7" * 9, "binary file", True),
        ("a.sqlite", b"not a database at all, only some text" * 9, "cannot be read", True),
        ("a.parquet", b"PAR1", "predispatch[parquet]", True),
        ("a.xlsx", b"PK", "predispatch[xlsx]", True),
        ("a.json", b"[" + b'{"a": 1},' * 200 + b"{}]", "too large", True),
        ("a.json", b'[{"a": 1', "not valid JSON", False),
        ("a.jsonl", b'{"a": 1}\n{"a"\n', "line 2", False),
        ("a.csv", b"a,b;c\nd,e;f\ng,h;i\n", "comma or at each semicolon", False),
        ("a.csv", b'a,b\n1,2\n3,4\n5,"x\n6,7\n8,9\n', "quote on line 4", False),
    ],
)
def test_a_file_that_cannot_be_read(repo, monkeypatch, name, content, reason, blocks):
    monkeypatch.setattr(document, "DOCUMENT_BYTES", 1000)
    monkeypatch.setitem(sys.modules, "duckdb", None)
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    repo.commit({name: content})
    [ruling] = rulings(repo, f"`{name}` has 7 rows.")
    assert (ruling.status, ruling.blocking) == ("unverifiable", blocks)
    assert reason in ruling.reason


def test_an_ignored_file_is_read_only_if_workers_get_it(repo):
    repo.commit({".gitignore": "data/\n", "data/a.csv": "a,b\n1,2\n"})
    [ruling] = rulings(repo, "`data/a.csv` has 7 rows.")
    assert ruling.status == "unverifiable" and "ignored" in ruling.reason
    repo.write({"predispatch.toml": 'inputs = ["data/"]'})
    assert [each.status for each in rulings(repo, "`data/a.csv` has 7 rows.")] == ["violated"]


def test_the_last_row_counts_and_a_commit_is_streamed_too(repo):
    rows = "".join(f"{n},{n}.5\n" for n in range(5000))
    repo.commit({"a.csv": f"id,level\n{rows}7,high\n"})
    found = rulings(repo, "In `a.csv`, `id` is unique and `level` is a number.", at="HEAD")
    assert [(each.status, each.evidence[-1].line) for each in found] == [("violated", 5002)] * 2


@pytest.mark.parametrize(
    ("claim", "true", "false"),
    [
        ('kind = "folder"\nsubject = "d"', "count = 3", 'files = ["x.csv"]'),
        ('kind = "encoding"\nsubject = "d/a.csv"', 'encoding = "utf-8"', "bom = true"),
        ('kind = "separator"\nsubject = "d/a.csv"', 'separator = ","', 'separator = ";"'),
        ('kind = "header"\nsubject = "d/a.csv"', "at = 1", "present = false"),
        ('kind = "columns"\nsubject = "d/a.csv"', 'columns = ["k"]', 'columns = ["k"]\nexact = true'),
        ('kind = "rows"\nsubject = "d/a.csv"', "count = 3", 'count = 3\ncolumn = "k"'),
        ('kind = "nulls"\nsubject = "d/b.csv"', 'markers = ["NA"]', 'column = "n"'),
        ('kind = "values"\nsubject = "d/a.csv"\ncolumn = "n"', "most = 4", 'type = "integer"'),
        ('kind = "decimal"\nsubject = "d/a.csv"', 'mark = "."', 'mark = ","'),
        ('kind = "unique"\nsubject = "d/a.csv"', 'columns = ["k", "s"]', 'columns = ["k"]'),
        ('kind = "layout"\nsubject = "d/a.csv"', 'layout = "long"', 'layout = "wide"'),
        ('kind = "grid"\nsubject = "d/a.csv"', None, 'columns = ["k", "s"]'),
        ('kind = "join"\nsubject = "d/a.csv"\nother = "d/b.csv"\ncolumns = ["k"]', "", "covered = true"),
        ('kind = "disjoint"\nsubject = "d/a.csv"\nother = "d/b.csv"', 'columns = ["n"]', 'columns = ["k"]'),
        ('kind = "keys"\nsubject = "d/c.json"', 'keys = ["rows.id"]', 'keys = ["id"]'),
        ('kind = "sample"\nsubject = "d/c.json"', "sample = '{\"rows\": []}'", "sample = '{\"id\": 1}'"),
        ('kind = "sql-table"\nsubject = "t"\ncolumns = ["a"]', "nullable = false", 'type = "text"'),
    ],
)
def test_declared_claims(repo, claim, true, false):
    repo.commit(
        {
            "d/a.csv": "k,s,n\nx,f,1.5\nx,m,2\ny,f,3\n",
            "d/b.csv": "k,n\nx,NA\nz,9\n",
            "d/c.json": '{"rows": [{"id": 1}]}',
            "migrations/1.sql": "CREATE TABLE t (a int NOT NULL);",
        }
    )
    found = rulings(repo, "", *(f"{claim}\n{fields}" for fields in (true, false) if fields is not None))
    assert [(each.status, each.blocking) for each in found] == [("held", False), ("violated", True)][true is None :]


def test_two_packets_that_load_into_one_table_collide(repo):
    packet = '+++\nid = "{0}"\ngoal = "Load"\n+++\nLoad `{0}.csv` into the `counts` table, keyed by `label`.\n'.format
    repo.commit(
        {"a.csv": "label,n\nx,1\ny,2\n", "b.csv": "label,n\nx,3\nz,4\n", "p/a.md": packet("a"), "p/b.md": packet("b")}
    )
    report = assess_packets(repo.root / "p/b.md", repo=repo.root)
    assert [each.rule for each in report.assessments[0].rulings if each.blocking] == ["data-collision"]


def test_a_file_that_an_earlier_task_changes_is_not_held_against_a_later_one(repo):
    plan = "## Task 1: Add\n- Modify: `a.csv`\n\n## Task 2: Use\n`a.csv` has the columns `k` and `share`.\n"
    repo.commit({"a.csv": "k,n\nx,1\n", "plan.md": plan})
    report = assess_packets(repo.root / "plan.md", repo=repo.root)
    assert [each.status for each in report.assessments[1].rulings if each.rule == "data-columns"] == ["unverifiable"]
