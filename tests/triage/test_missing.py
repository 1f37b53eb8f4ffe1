import pytest

from predispatch.triage.missing import mentions, missing_things


@pytest.mark.parametrize(
    ("line", "thing"),
    [
        ("FileNotFoundError: [Errno 2] No such file or directory: 'data/my rows.csv'", "data/my rows.csv"),
        ("Error: ENOENT: no such file or directory, open '/app/a.json'", "/app/a.json"),
        ("ls: cannot access 'docs': No such file or directory", "docs"),
        ("open conf/a.yaml: no such file or directory", "conf/a.yaml"),
        ("(eval):cd:1: no such file or directory: session", "session"),
        ("bash: line 1: pnpm: command not found", "pnpm"),
        ("E   KeyError: 'station_id'", "station_id"),
        ("ImportError: cannot import name 'load' from 'tides'", "load"),
        ("AttributeError: 'Station' object has no attribute 'datum'", "datum"),
        ("NameError: name 'total' is not defined", "total"),
        ("a.go:3:1: undefined: store.Open", "store.Open"),
        ("a.ts(1,1): error TS2339: Property 'email' does not exist on type 'User'.", "email"),
        ("TypeError: Cannot read properties of undefined (reading 'roles')", "roles"),
        ("error[E0425]: cannot find function `parse` in this scope", "parse"),
        ("a.c:1:19: error: ‘x’ undeclared (first use in this function)", "x"),
        ("sqlite3.OperationalError: no such column: height", "height"),
    ],
)
def test_the_missing_thing_is_named(line, thing):
    assert missing_things([line]) == [thing]


def test_the_fullest_spelling_in_the_packet_wins():
    packet = "Read `data\\rows.csv`.\nNot old/rows.csv.\nUse `Open` and user_ids.\nEdit tides/io.py"
    found = mentions(["<tmp>/app/data/rows.csv", "store.Open", "user_id", "tides.io"], packet)
    assert [(each.line, each.subject) for each in found] == [(1, "data/rows.csv"), (3, "Open"), (4, "tides/io")]
