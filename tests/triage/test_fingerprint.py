import subprocess
import sys

import pytest

from predispatch.triage.classify import classify


def same(template, one, other):
    return classify(template.replace("§", one)).fingerprint == classify(template.replace("§", other)).fingerprint


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("§ ERROR no rows", "2026-03-04 12:00:01,120", "2026-03-05 01:02:03,456"),
        ("[§] expected 1, got 2", "12:00:01", "13:10:09"),
        ('{"time":"§","msg":"no rows"}', "2026-03-04T12:00:01Z", "2026-03-05T01:02:03Z"),
        ("stopped at § with no rows", "Wed Mar  4 12:00:01 2026", "Thu Mar  5 01:02:03 2026"),
        ("1 failed in §", "0.13s", "65.20s (0:01:05)"),
        ("✖ gives the expected sum (§)", "2.1ms", "1.2s"),
        ("FAIL\texample.com/app\t§", "0.01s", "1m2.5s"),
        ("  Start at  §\n  Duration  412ms\nError: no", "12:00:01", "13:10:09"),
        ("cannot open §/rows.csv", "/tmp/tmpab_cdefg", "/tmp/tmp91xk2m0q"),
        ("cannot open §/rows.csv", "/tmp/TestLoad928104036/001", "/tmp/TestLoad11/001"),
        ("cannot open §/rows.csv", "/var/folders/zz/abc/T/a-Xy", "/var/folders/zz/abc/T/a-Qr"),
        ("cannot open §\\rows.csv", r"C:\Users\a\AppData\Local\Temp\tmpab", r"C:\Users\a\AppData\Local\Temp\tmpcd"),
        ("cannot open §/src/a.py", "/home/a/app/.worktrees/red", "/home/a/app/.worktrees/blue"),
        ("cannot open §/src/a.py", "/ci/run-17/app", "/ci/run-18/app"),
        ("cannot open §", "/tmp/tmpab12cdef.json", "/tmp/tmpzzyyxxww.json"),
        ("assert <Row object at §> is None", "0x7f3a2c1d90", "0x7f99aa0010"),
        ("listen tcp 127.0.0.1:§: address in use", "40123", "51999"),
        ("run.sh: line 3: § Segmentation fault", "411", "9876"),
        ("(node:§) Error: no", "411", "9876"),
        ("src/a.ts(§): error TS2339: no", "3,15", "40,2"),
        ("  §  error  'a' is unused  no-unused-vars", "1:7", "22:9"),
        ("    a_test.go:§: got 1, want 2", "7", "70"),
        ("§", "FAILED a.py::x\nFAILED a.py::y", "FAILED a.py::y\nFAILED a.py::x"),
        ("§", "not ok 1 - x\nok 2 - z\nnot ok 3 - y", "not ok 1 - y\nnot ok 2 - x\nok 3 - z"),
        ("§\nKeyError: 'id'", "I added the loader.", "Let me write the loader."),
        ("HEAD is now at § base\nKeyError: 'id'", "4f2a9c1", "b7d03e8"),
    ],
)
def test_what_varies_between_runs_does_not_count(template, one, other):
    assert same(template, one, other)


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("KeyError: §", "1", "2"),
        ("KeyError: '§'", "a1b2c3d4", "a1b2c3d5"),
        ("KeyError: '§'", "5s", "6s"),
        ("KeyError: §", "1700000001", "1700000002"),
        ("E   assert § == 30", "60", "61"),
        ("E   assert § == 0xff", "0xdeadbe", "0xdeadbf"),
        ("E   assert '§' == 'x'", "96fa5d6e-f360-4de3-b1e5-2f46aad70b41", "cb1a07cf-dc23-403e-bd0c-0ab8a034bc5f"),
        ("E   assert 'localhost:§' == 'localhost:80'", "8080", "8081"),
        ("E   assert 'line §' == 'line 1'", "2", "3"),
        ("E   AssertionError: assert '/tmp/§' == 'x'", "in.txt", "out.txt"),
        ("a_test.go:7: got §, want 5s", "3s", "4s"),
        ("    Received: §", "12:00:01", "12:00:02"),
        ("ValueError: bad date '§'", "2026-02-30T00:00:00", "2026-02-31T00:00:00"),
        ("cannot open /srv/app/§/rows.csv", "v1", "v2"),
        ("cannot open /srv/app/data/§.csv", "20260301", "20260302"),
        ("cannot open /tmp/x1/§.csv", "20260301", "20260302"),
        ("cannot open /tmp/tmpabcdefgh/§/rows.csv", "in", "out"),
        ("cannot open /srv/app/jobs/§.py", "load", "save"),
        ("cannot open /srv/app/jobs/§/main.py", "load", "save"),
        ("cannot open /tmp/§", "report.json", "summary.json"),
        ("FAILED a.py::test_x[§]", "1", "2"),
        ("a.ts(3,1): error TS§: no", "2339", "2322"),
        ("exit status §", "1", "2"),
        ("KeyError: '§'\n" + "".join(f"row {n}\n" for n in range(3000)), "a", "b"),
    ],
    ids=lambda value: value[:30],
)
def test_another_key_file_or_value_counts(template, one, other):
    assert not same(template, one, other)


def test_named_roots_do_not_count():
    one, other = (classify(f"no {root}/a.py", roots=[root]) for root in ("/srv/red", "/home/blue"))
    assert one.fingerprint == other.fingerprint


def test_real_runs_of_pytest_in_other_folders_and_orders(tmp_path):
    def run(folder, *tests):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "test_it.py").write_text("\n".join(tests))
        command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-p", "no:hypothesispytest"]
        return classify(subprocess.run(command, cwd=tmp_path / folder, capture_output=True, text=True).stdout)

    opens = "def test_a(tmp_path):\n    open(tmp_path / 'rows.csv')\n"
    compares = "def test_b():\n    assert object() is None\n"
    first = run("red", opens, compares)
    assert set(first.essence) == set(run("blue", "\n\n", compares, opens).essence)
    assert first.fingerprint != run("green", opens.replace("rows", "cols"), compares).fingerprint
