"""Whether any odd shape of plan, or of a file that it leads to, takes more than linear time.

    python benchmarks/growth.py [WORD]

Each shape is assessed with every rule on, at one size and at four times that. Exits with 1 if the larger takes over
nine times the processor time of the smaller, or if one crashes. WORD picks the shapes whose name holds it.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from predispatch import assess_packets
from predispatch.core.errors import InputError

SIZE, GROWTH, WORST_RATIO = 200, 4, 9
QUICK, PATIENCE = 0.3, 20  # seconds: too short to judge, and too long to wait
FILES = {
    "app/core.py": "LIMIT = 3\n\n\ndef load(path):\n    return path\n",
    "package.json": '{"scripts": {"test": "node t.js"}}',
    "pnpm-workspace.yaml": "packages: []\n",
    "Makefile": "test:\n\ttrue\n",
    "data/rows.yaml": "- id: 1\n",
    ".gitignore": "dist/\n",
}
PLAN = """# Plan
### Task 1: Load
- Modify: `app/core.py`

Call `load()` in `app/core.py`, where `LIMIT` is 3. `data/rows.yaml` has the key `id`. Read `app/gone.py`.

Run: `pnpm --filter web build && make test`

"""


def many(piece, n):
    return "".join(piece.replace("@", str(at)) for at in range(n))


def plan(piece, before="", after="", times=1):
    return lambda n: {"plan.md": PLAN + before + many(piece, n * times) + after}


def code(language, piece, before="", after=""):
    return plan(piece, f"```{language}\n{before}", f"{after}\n```\n")


def aliases(n, merge=False):
    rows = (f"{{<<: [*a{at}, *a{at}]}}" if merge else f"[*a{at}, *a{at}]" for at in range(n // 5))
    return "a0: &a0 {id: x}\n" + "".join(f"a{at}: &a{at} {row}\n" for at, row in enumerate(rows, 1))


def yaml_files(text):
    return {"plan.md": PLAN, "pnpm-workspace.yaml": text, "data/rows.yaml": text}


SHAPES = {
    "one line of words": plan("word ", times=100),
    "one word": plan("a", times=500),
    "spaces": plan(" ", "Read `app/core.py`", "x", times=100),
    "paths in a sentence": plan("`a/@.py`, ", "Read "),
    "names in a sentence": plan("`f_@()`, ", "Call the existing "),
    "columns in a sentence": plan("`c@`, ", "`data/rows.yaml` has the columns "),
    "sentences": plan("Use `x_@`. "),
    "missing paths": plan("- Modify: `app/m@.py`\n"),
    "new paths": plan("- Create: `app/m@.py`\n"),
    "names": plan("Rename `old_@` to `new_@` in `app/core.py`.\n\n"),
    "commands": plan("Run: `pytest tests/test_@.py`\n\nExpected: PASS\n\n"),
    "table rows": plan("| `app/m@.py` | Modify |\n", "| File | Action |\n|---|---|\n"),
    "table cells": plan("| `a@.py` ", "| File | Action |\n|---|---|\n"),
    "deep path": plan("a/", "Read `", "b.py`."),
    "braces": plan("{a,b}", "Read `app/", ".py`."),
    "deep list": lambda n: {"plan.md": PLAN + "".join(" " * min(at, 99) + "- see `x`\n" for at in range(n))},
    "deep quote": plan("> ", after="x", times=20),
    "backticks": plan("` `` ``` ", "x ", times=10),
    "brackets": plan("[(", times=20),
    "open fences": plan("```python\nx\n", times=5),
    "open tags": plan("<task>\n<a@>\n", times=5),
    "open comments": plan("<!-- x\n", times=5),
    "long heading": plan("a `b` ", "#### ", "\n" + "- Read `app/core.py`\n" * 50, times=20),
    "many blocks": plan("```python\nfrom app.core import load\nload(@)\n```\n"),
    "python calls": code("python", "x@ = load(@)\n", "from app.core import load\n"),
    "python chain": code("python", ".a()", "from app.core import load\nload(1)"),
    "python assignments": code("python", "x = x.y\n", "from app import core as x\n"),
    "python nesting": code("python", "load(", "from app.core import load\n"),
    "typescript nesting": code("ts", "f({a: ["),
    "go functions": code("go", "func F@() { x.Y(@) }\n"),
    "rust nesting": code("rust", "mod a { "),
    "shell lines": code("bash", "cd app && cat f@.py\n"),
    "shell pipeline": code("bash", " | grep a@", "cat app/core.py"),
    "shell nesting": code("bash", "$(echo "),
    "sql": code("sql", "SELECT a@ FROM t@;\n"),
    "yaml aliases": lambda n: yaml_files(aliases(n)),
    "yaml merges": lambda n: yaml_files(aliases(n, merge=True)),
    "yaml front matter": lambda n: {"plan.md": f"---\nid: A\ngoal: b\n{aliases(n)}claims: [*a{n // 5}]\n---\n{PLAN}"},
    "toml dotted key": lambda n: {"plan.md": f'+++\nid = "A"\ngoal = "b"\n{"a." * n * 3}a = 1\n+++\n{PLAN}'},
    "invariants": lambda n: {
        "plan.md": '+++\nid = "A"\ngoal = "b"\n'
        + many('[[invariants]]\nassert = "Keeps `x@`"\n', n // 2)
        + f"+++\n{PLAN}"
    },
    "makefile": lambda n: {"plan.md": PLAN, "Makefile": many("V@ = $(V@)$(V@)\nt@: \\\n a\n", n * 5)},
    "gitignore": lambda n: {"plan.md": PLAN, ".gitignore": many("**/a@/*b*\n", n)},
    "source": lambda n: {"plan.md": PLAN, "app/core.py": many("def load(a@): pass\n", n * 3)},
    "yaml nesting": lambda n: yaml_files("[" * n * 100),
}


def seconds(root, files):
    for name, text in {**FILES, **files}.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    began = time.thread_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        with suppress(InputError):
            assess_packets(root / "plan.md", repo=root)
    except TooSlow:
        return float("inf")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.thread_time() - began


class TooSlow(BaseException):
    pass


def _give_up(*_):
    raise TooSlow


def main(word=""):
    signal.signal(signal.SIGVTALRM, _give_up)
    os.environ["PREDISPATCH_CACHE"] = "off"
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        seconds(root, {"plan.md": PLAN})
        subprocess.run(["git", "add", "-A"], cwd=root, check=True)
        seconds(root, {"plan.md": PLAN})  # pays for the imports
        for name, shape in ((name, shape) for name, shape in SHAPES.items() if word in name):
            short, long = seconds(root, shape(SIZE)), seconds(root, shape(SIZE * GROWTH))
            slow = long > max(QUICK, min(short * WORST_RATIO, PATIENCE))
            failed |= slow
            print(f"{long / short:5.1f}x {long:5.2f} s  {name}{'  WORSE THAN LINEAR' * slow}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
