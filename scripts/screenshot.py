"""Draw `docs/review.svg`: the review, on a small repository that is made for the purpose.

Usage: python scripts/screenshot.py [FILE]
"""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from predispatch import Options, Queue, assess_packets
from predispatch.review.start import open_review

STATION = '''\
"""A tide gauge, and what it measures."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Station:
    name: str
    datum: str = "MSL"
    timeout_seconds: int = 30

    def above_datum(self, level: float) -> float:
        return level - OFFSETS[self.datum]


@dataclass(frozen=True)
class Reading:
    station: Station
    time: datetime
    level: float


OFFSETS = {"MSL": 0.0, "LAT": -3.05}
'''

PLAN = """\
# Tide gauge readings

## Task 1: Load the readings
- Create: `tides/load.py`

Read `data/readings.csv`, and give one `Reading` for each row.

## Task 2: Fetch live levels
- Create: `tides/live.py`

Poll each station, and give up when it is slow:

```python
from tides.station import Reading, Station

def fetch(station: Station, client) -> Reading:
    reply = client.get(station.name, timeout=station.timeout_secs)
    level = station.above_datum(reply["level"])
    return Reading(station, reply["time"], level)
```

## Task 3: Warn of a surge
- Modify: `tides/alerts.py`
- Modify: `tides/live.py`

## Task 4: Describe the live feed
- Modify: `README.md`
"""

FILES = {
    "README.md": "# Tides\n",
    "data/readings.csv": "station,time,level\nNewlyn,2026-03-01T00:00,3.12\n",
    "docs/plans/tides.md": PLAN,
    "tides/__init__.py": "",
    "tides/station.py": STATION,
}


def make_repository(root: Path) -> None:
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    identity = ["-c", "user.name=Example", "-c", "user.email=example@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-verify", "-m", "Start"]):
        subprocess.run(["git", *identity, *arguments], cwd=root, check=True)
    first = f"{root}/docs/plans/tides.md#1"
    assess_packets(first, repo=root, pin=True)
    with Queue(root) as queue:
        queue.add(first)


async def draw(root: Path) -> str:
    with open_review(str(root), [], Options()) as review:
        async with review.run_test(size=(124, 32)) as pilot:
            for keys in ((), ("n",)):
                await pilot.press(*keys)
                await pilot.pause()
                while any(not each.is_finished for each in review.workers):
                    await pilot.pause(0.02)
            await pilot.pause()
            return review.export_screenshot()


def main() -> None:
    for name in ("NO_COLOR", "PREDISPATCH_DB"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder:
        make_repository(Path(folder))
        image = asyncio.run(draw(Path(folder)))
    # The image should fetch no font, and differ between runs only where the screen does.
    image = re.sub(r"\s*@font-face \{[^}]*\}", "", image)
    image = image.replace("Fira Code, monospace", "Menlo, DejaVu Sans Mono, Consolas, monospace")
    file = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "review.svg"
    file.write_text(re.sub(r"terminal-\d+", "terminal", image), encoding="utf-8")


if __name__ == "__main__":
    main()
