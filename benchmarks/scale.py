"""How time and memory grow with the repository, the plan and the number of packets.

python benchmarks/scale.py [--runs 5]
"""

import argparse
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from timing import ASSESS, FLOOR, Cost, compile_as_an_install_does, measure

# The least that it takes to show that a name is nowhere.
GREP = ("git", "grep", "-q", "-F", "stop_3")


def module(number: int) -> tuple[str, str]:
    body = "".join(
        f"\n    def step_{each}(self, amount: int) -> int:\n        return amount + {each}\n" for each in range(20)
    )
    return f"app/part_{number // 100}/unit_{number}.py", f"class Unit{number}:\n    size: int = {number}\n{body}"


def make_repository(folder: Path, files: int) -> Path:
    for path, text in map(module, range(files)):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    for command in (("init", "-q"), ("add", "-A"), ("commit", "-q", "-m", "Start")):
        settings = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0")
        subprocess.run(("git", *settings, *command), cwd=folder, check=True)
    return folder


def work(number: int) -> str:
    """What a task says: one in ten of them gets a method's name wrong."""
    path, method = module(number)[0], "stop_3" if number % 10 == 9 else "step_3"
    return f"""- Create: `app/jobs/job_{number}.py`
- Modify: `{path}:3-9`

The existing `Unit{number}.step_1` adds one. Write `app/jobs/job_{number}.py`:

```python
from {path.removesuffix(".py").replace("/", ".")} import Unit{number}

def run_{number}() -> int:
    return Unit{number}().{method}(2)
```

Run: `python app/jobs/job_{number}.py`
"""


def sound(number: int) -> str:
    return work(number).replace("stop_3", "step_3")


def searching(number: int) -> str:
    """A task that also names a class without its file, so that the tree has to be searched."""
    return f"{work(number)}\nReuse the existing class `Unit{number + 500}`.\n"


def write_plan(file: Path, tasks: int, says: Callable[[int], str] = work) -> Path:
    file.write_text("# Jobs\n\n" + "\n".join(f"## Task {each + 1}: Job\n{says(each)}" for each in range(tasks)))
    return file


def write_packets(folder: Path, count: int, *, chained: bool = False) -> Path:
    folder.mkdir()
    for each in range(count):
        requires = f'requires = ["J{each - 1}"]\n' if chained and each else ""
        (folder / f"J{each}.md").write_text(f'+++\nid = "J{each}"\ngoal = "Job"\n{requires}+++\n{work(each)}')
    return folder


def cost(command: tuple, folder: Path, runs: int) -> Cost:
    return median([measure(command, folder, {"PREDISPATCH_CACHE": "off"}) for _ in range(runs)])


def cost_of_a_save(plan: Path, folder: Path, runs: int) -> Cost:
    """With a warm cache, after an edit to the plan and to one file of the repository."""
    costs, files = [], (plan, folder / module(999)[0])
    texts = [each.read_text() for each in files]
    with tempfile.TemporaryDirectory() as cache:
        for run in range(runs + 2):
            for file, text in zip(files, texts, strict=True):
                file.write_text(text + "\n" * (runs + 1 - run))
            costs.append(measure((*ASSESS, plan), folder, {"PREDISPATCH_CACHE": cache}))
    return median(costs[2:])


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def print_files(folders: list[Path], plans: dict[str, Path], runs: int) -> None:
    def row(name: str, costs: list[Cost]) -> None:
        times = (f"{each.seconds:.2f} s" for each in costs)
        ratios = (f"{larger.seconds / smaller.seconds:.2f}" for smaller, larger in pairwise(costs))
        print("", name, *times, *ratios, f"{costs[-1].megabytes:.0f} MB", "", sep=" | ", flush=True)

    print("Seconds for 1,000, 10,000 and 100,000 files, the two ratios, and the peak memory:")
    row("The floor", [cost(FLOOR, each, runs) for each in folders])
    row("One `git grep`", [cost(GREP, each, runs) for each in folders])
    for name, plan in plans.items():
        row(f"{name}, cold", [cost((*ASSESS, plan), each, runs) for each in folders])
        row(f"{name}, after a save", [cost_of_a_save(plan, each, runs) for each in folders])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    compile_as_an_install_does()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = [make_repository(scratch / str(files), files) for files in (1_000, 10_000, 100_000)]
        kinds = {"Sound": sound, "Two wrong names": work, "A search in each task": searching}
        plans = {name: write_plan(scratch / f"{says.__name__}.md", 20, says) for name, says in kinds.items()}
        print_files(folders, plans, runs)
        for name, target in {
            "20 tasks": plans["Two wrong names"],
            "200 tasks": write_plan(scratch / "long.md", 200),
            "1,000 packets": write_packets(scratch / "packets", 1_000),
            "1,000 packets in one chain": write_packets(scratch / "chain", 1_000, chained=True),
        }.items():
            found = cost((*ASSESS, target), folders[0], runs)
            print(f"{name}: {found.seconds:.2f} s, {found.cpu / found.seconds:.1f} cores, {found.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
