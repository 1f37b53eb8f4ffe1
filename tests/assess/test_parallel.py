import json
import subprocess
import sys

from tests.support.packets import APP, FALSE_BODY, native

# In a process of its own, since one that has threads never forks. It has a terminal's line of progress all the same.
SCRIPT = """
import io, json, os, sys, time
from predispatch import Options, assess_packets
from predispatch.assess import pipeline
from predispatch.core import forks
from predispatch.report.json_output import report_json
from predispatch.report.progress import progress

target, cores, fate = sys.argv[1:]
os.environ.update(PREDISPATCH_CACHE="off", TERM="xterm")
forks.cores = lambda: int(cores)
parent, here, apply_rule = os.getpid(), [], pipeline.apply_rule

def counted(rule, case):
    if os.getpid() != parent and fate == "killed":
        os.kill(os.getpid(), 9)
    here.append(time.sleep(0.0002))
    return apply_rule(rule, case)

pipeline.apply_rule = counted
options = Options(progress=lambda *_: os.getpid() == parent or print("called in a worker", flush=True))
with progress("Assessing", type("Terminal", (io.StringIO,), {"isatty": lambda _: True})()):
    report = assess_packets(target, options=options)
footprints = [sorted(one.footprint) for each in report.assessments for one in each.rulings]
print(json.dumps([{**report_json(report), "footprints": footprints}, len(here)]))
"""
TASK = """
## Task {0}: Job
- Create: `src/job_{0}.py`
- Modify: `src/ap.py`

Reuse the existing `load_limits()` in `src/app.py`, then run `python src/jobs_{0}.py`.

```python
from src.app import LIMIT, limit_{0}
```
"""


def assess(repo, target, cores, fate="alive"):
    return json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT, target, str(cores), fate], cwd=repo.root))


def assert_shared(repo, target):
    (alone, all_rules), (shared, in_parent) = assess(repo, target, 1), assess(repo, target, 3)
    assert shared == alone
    assert in_parent < all_rules
    assert assess(repo, target, 3, "killed")[0] == alone
    return alone


def test_workers_share_many_packets(repo):
    packets = {f"packets/A{n}.md": native(f"A{n}", FALSE_BODY, f'requires = ["A{n // 2}"]\n') for n in range(1, 31)}
    broken = native("Z", header='[[claims]]\nkind = "nothing"\n')
    repo.commit({**APP, **packets, "packets/A0.md": native("A0"), "packets/Z.md": broken})
    report = assert_shared(repo, "packets")
    assert (len(report["assessments"]), len(report["errors"])) == (31, 1)


def test_workers_share_one_long_plan(repo):
    plan = (
        "# Jobs\nThey build on `src/app.py`.\n"
        + "".join(map(TASK.format, range(1, 21)))
        + "\n## Notes\nSee `src/b.py`.\n"
    )
    repo.commit({**APP, "plan.md": plan})
    rulings = [one for each in assert_shared(repo, "plan.md")["assessments"] for one in each["rulings"]]
    violated = {each["rule"] for each in rulings if each["status"] == "violated"}
    assert violated >= {"path-exists", "import", "name-exists"}
