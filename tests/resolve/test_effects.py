"""Following a Python function's calls to its writes."""

from textwrap import dedent, indent

import pytest

from predispatch.ground.git import open_repository
from predispatch.ground.view import open_ground
from predispatch.resolve.effects import effects_of
from predispatch.resolve.find import in_file
from predispatch.resolve.resolver import resolver
from tests.support.repo import Repo

HEAD = """\
import csv, io, json, logging, os, shutil, sqlite3, subprocess
import requests
import vendor_sdk
from dataclasses import dataclass, replace
from pathlib import Path

INSERT = "INSERT INTO rows VALUES (?)"
log = logging.getLogger(__name__)

def save(x):
    Path("out").write_text(x)

def maybe(x, keep=False):
    if keep:
        save(x)

def unless(x, dry_run: bool = False):
    if dry_run:
        log.info("skipped")
        return
    save(x)

def either(x, *, dry_run):
    if dry_run:
        print(x)
    else:
        save(x)

def relay(x, keep=True):
    maybe(x, keep=keep)

def optional(x, path=None):
    if path is not None:
        save(x)

def loop(x):
    return loop(x[1:]) if x else 0

@dataclass
class Row:
    value: int

class Sink:
    def put(self, x):
        self._flush(x)

    def _flush(self, x):
        save(x)

class Eager:
    def __init__(self):
        save("")

class Builder:
    def __init__(self, sink: Sink):
        self.sink = sink

    def build(self):
        self.sink.put(1)

class Untyped:
    def __init__(self, sink):
        self._sink = sink

    def build(self):
        self._sink.put(1)

class Lazy:
    @property
    def total(self):
        save("")

@vendor_sdk.traced
def traced():
    return 1
"""

CASES = {
    "file": [
        "open(x, 'w')",
        "with open(x, mode='ab') as out: out.write(b'')",
        "x.open('w')",
        "(x / 'a').write_bytes(b'')",
        "json.dump({}, x)",
        "os.replace(x, 'b')",
        "shutil.rmtree(x)",
        "x.to_csv('out.csv', index=False)",
        "Sink().put(x)",
        "Builder(x).build()",
        "Eager()",
        "Lazy().total",
        "list(map(save, x))",
        "[save(each) for each in x]",
        "def inner(): save(x)\ninner()",
        "maybe(x, True)",
        "maybe(x, keep=x)",
        "unless(x)",
        "either(x, dry_run=False)",
        "relay(x)",
        "optional(x, 'a')",
    ],
    "database": [
        "x.execute('insert into rows values (1)')",
        "sqlite3.connect(x).execute(INSERT, (1,))",
        "x.execute(f'DELETE FROM {x}')",
        "x.executemany(\n    '''\n    UPDATE rows SET a = 1\n    ''', [])",
        "x.commit()",
        "x.session.add(1)",
    ],
    "network": ["requests.post(x)", "requests.Session().put(x)", "x.sendall(b'')"],
    "unknown": [
        "Untyped(x).build()",
        "x()",
        "x.persist()",
        "subprocess.run(x)",
        "vendor_sdk.sync(x)",
        "open('a', x)",
        "traced()",
        "x.execute(x)",
    ],
    "none": [
        "open(x).read()",
        "json.loads(Path(x).read_text())",
        "Path(x).open('rb')",
        "print(json.dumps(x)); log.info('a')",
        "x.strip().replace('a', 'b')",
        "rows = []\nrows.append(x)\nseen = set()\nseen.add(x)",
        "out = io.StringIO()\ncsv.writer(out).writerow(x)\nout.write('a')",
        "x.execute('SELECT 1').fetchall()",
        "replace(Row(1), value=2)",
        "loop(x)",
        "maybe(x)",
        "unless(x, dry_run=True)",
        "either(x, dry_run=True)",
        "relay(x, keep=False)",
        "optional(x)",
        "raise ValueError(f'bad {x}')",
    ],
}
EVERY = [(outcome, body) for outcome, bodies in CASES.items() for body in bodies]


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("effects") / "project")
    functions = (f"def case_{at}(x):\n{indent(dedent(body), '    ')}\n" for at, (_, body) in enumerate(EVERY))
    repo.commit({"app.py": "\n".join((HEAD, *functions)).encode()})
    with open_repository(repo.root) as repository:
        yield resolver(open_ground(repository))


@pytest.mark.parametrize(("outcome", "body"), EVERY)
def test_what_a_function_writes(code, outcome, body):
    (function,) = in_file(code, "app.py", f"case_{EVERY.index((outcome, body))}")
    effects = effects_of(code, function)
    assert (effects.writes[0].medium if effects.writes else "unknown" if effects.gaps else "none") == outcome


def test_a_chain_names_each_hop(code):
    chain = effects_of(code, in_file(code, "app.py", "Builder.build")[0]).writes[0]
    assert str(chain) == "`build` → `put` → `_flush` → `save` → `Path.write_text`"
    assert [each.excerpt.strip() for each in chain.evidence(code)] == [
        "self.sink.put(1)",
        "self._flush(x)",
        "save(x)",
        'Path("out").write_text(x)',
    ]
