"""How the review's answer to a key grows with the number of packets.

Usage: python benchmarks/review.py [ROUNDS]

It presses Down, and times until the screen has caught up: with 10 packets, with 1,000, and with 1,000 that are still
being assessed. The rounds alternate, so that a busy machine slows all three alike.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from textual import events

from predispatch import Options
from predispatch.review.start import SWITCH_SECONDS, open_review

KEYS = 8


def make_repository(root: Path, count: int) -> None:
    for folder in ("packets", "src"):
        (root / folder).mkdir(parents=True)
    for number in range(count):
        (root / f"src/m{number}.py").write_text("def load(path): ...\n")
        body = f"Update `src/m{number}.py`:\n\n```python\nfrom src.m{number} import load\nload(1)\n```\n"
        (root / f"packets/P{number:04}.md").write_text(f'+++\nid = "P{number:04}"\ngoal = "Load"\n+++\n{body}')
    for arguments in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *arguments], cwd=root, check=True)


async def press(review, pilot) -> list[float]:
    times = []
    for _ in range(KEYS):
        start, was, drawn = time.perf_counter(), review.browser.item.key, asyncio.Event()
        review.post_message(events.Key("down", None))
        while review.browser.item.key == was:
            await asyncio.sleep(0.001)
        review.browser.packets.call_after_refresh(drawn.set)
        await drawn.wait()
        times.append(time.perf_counter() - start)
        await pilot.pause(0.05)
    return times


async def measure(root: Path) -> tuple[list[float], list[float]]:
    """While packets are being assessed, if they still are after the last key, and afterwards."""
    with open_review(str(root), [], Options()) as review:
        async with review.run_test(size=(80, 24)) as pilot:
            busy = await press(review, pilot)
            busy = busy if review.desk.due else []
            while review.desk.due:
                await pilot.pause(0.1)
            await pilot.press("g")
            return busy, await press(review, pilot)


def main() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    times = {"10 packets": [], "1,000 packets": [], "1,000, while assessing": []}
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few"), Path(folder, "many")
        make_repository(few, 10)
        make_repository(many, 1000)
        for _ in range(int(sys.argv[1]) if sys.argv[1:] else 1):
            times["10 packets"] += asyncio.run(measure(few))[1]
            busy, idle = asyncio.run(measure(many))
            times["1,000 packets"] += idle
            times["1,000, while assessing"] += busy
    base = statistics.median(times["10 packets"])
    for name, taken in times.items():
        median = statistics.median(taken or [float("nan")])
        print(f"{name:<24} {median * 1000:6.0f} ms  {median / base:4.1f} times")


if __name__ == "__main__":
    main()
