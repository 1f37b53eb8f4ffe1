"""Where voyage summaries are kept."""

import json
from pathlib import Path


def remember(folder: Path, summary: dict[str, float]) -> None:
    _store(folder / "summary.json", json.dumps(summary))


def _store(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")
