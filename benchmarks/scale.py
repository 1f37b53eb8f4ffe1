"""How time and memory grow with the repository, the plan and the number of packets.

python benchmarks/scale.py [--runs 5]
"""

import argparse
import statistics
import subprocess
import tempfile
from collections.abc import Callable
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    compile_as_an_install_does()

    def cost(command: tuple, folder: Path) -> Cost:
        costs = [measure(command, folder, {"PREDISPATCH_CACHE": "off"}) for _ in range(runs)]
        return Cost(*map(statistics.median, zip(*costs, strict=True)))

    def show(name: str, target: Path, folder: Path, base: Cost | None = None) -> Cost:
        found = cost((*ASSESS, target), folder)
        floor = cost(FLOOR, folder)
        ratios = (
            f"; {found.seconds / base.seconds:.2f}x the time, {found.megabytes / base.megabytes:.2f}x the memory"
            if base
            else ""
        )
        print(
            f"{name}: {found.seconds:.2f} s (floor {floor.seconds:.2f} s), {found.megabytes:.0f} MB, "
            f"{found.cpu:.2f} s of CPU, {found.cpu / found.seconds:.1f} cores{ratios}"
        )
        return found

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        small, large = (make_repository(scratch / str(files), files) for files in (1_000, 10_000))
        plan = write_plan(scratch / "plan.md", 20)
        base = show("20 tasks, 1,000 files", plan, small)
        larger = show("20 tasks, 10,000 files", plan, large, base)
        show("200 tasks, 1,000 files", write_plan(scratch / "long.md", 200), small, base)
        searches = write_plan(scratch / "searches.md", 20, searching)
        searched = show("20 tasks with a search each, 1,000 files", searches, small)
        searched_more = show("20 tasks with a search each, 10,000 files", searches, large, searched)
        show("1,000 packets, 1,000 files", write_packets(scratch / "packets", 1_000), small)
        show("1,000 packets in one chain", write_packets(scratch / "chain", 1_000, chained=True), small)
        huge = make_repository(scratch / "huge", 100_000)
        show("20 tasks, 100,000 files", plan, huge, larger)
        right, before = write_plan(scratch / "sound.md", 20, sound), None
        for folder, files in ((small, 1_000), (large, 10_000), (huge, 100_000)):
            before = show(f"20 sound tasks, {files:,} files", right, folder, before)
            print(f"one `git grep`, {files:,} files: {cost(GREP, folder).seconds:.2f} s")
        show("20 tasks with a search each, 100,000 files", searches, huge, searched_more)


if __name__ == "__main__":
    main()
