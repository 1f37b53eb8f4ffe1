"""How often one session's plan has been sent back, kept in the git folder between runs of the hook."""

import json
import time
from contextlib import suppress
from pathlib import Path

from predispatch.core.files import write_atomically
from predispatch.core.text import sha256

VERSION = 1
_KEPT_SECONDS = 24 * 3600


class Rounds:
    def __init__(self, git_dir: Path, session: str, limit: int) -> None:
        self.file = git_dir / "predispatch" / "rounds" / f"{sha256(session)[:16]}.json"
        self.limit = limit

    def take(self, rulings: set[str]) -> int | None:
        """The number of this round, or None to give up. If it cannot count it raises, or it would never stop."""
        self._forget_old()
        used, conceded = self._read()
        if rulings <= conceded:
            return None  # the user has been told of these
        spent = used >= self.limit
        record = {"schema": VERSION, "used": 0 if spent else used + 1}
        write_atomically(
            self.file, json.dumps({**record, "conceded": sorted(conceded | rulings if spent else conceded)}).encode()
        )
        return None if spent else used + 1

    def clear(self) -> None:
        with suppress(OSError):
            self.file.unlink()

    def _read(self) -> tuple[int, set[str]]:
        try:
            record = json.loads(self.file.read_bytes())
            return int(record["used"]), set(map(str, record["conceded"]))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return 0, set()

    def _forget_old(self) -> None:
        for file in self.file.parent.glob("*.json"):
            with suppress(OSError):
                if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    file.unlink()
