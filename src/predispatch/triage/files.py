"""The files that triage reads, outside any repository."""

import os
import sys
from datetime import datetime
from pathlib import Path

from predispatch.core.errors import InputError
from predispatch.core.settings import SETTINGS_FILE, load_settings
from predispatch.core.text import decode, encoding_of
from predispatch.triage.settings import TriageSettings

OUTPUT_BYTES = 256 * 2**20


def read_text(path: str) -> str:
    """A file, or standard input for `-`. Logs hold stray bytes, so only what is mostly binary is refused."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(OUTPUT_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(OUTPUT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read this file: {error.strerror}", path) from None
    if len(data) > OUTPUT_BYTES:
        raise InputError(f"this file is larger than the limit of {OUTPUT_BYTES // 2**20} MiB", path)
    codec = encoding_of(data)
    if codec in (None, "cp1252"):
        head = data[:8192]
        if codec is None and sum(byte < 9 or 13 < byte < 27 for byte in head) > len(head) * 0.05:
            raise InputError("this is a binary file, not text", path)
        text = data.replace(b"\0", b"").decode("utf-8", "replace")
        # One bad byte in UTF-8 must not garble all the rest.
        if codec is None or len(text.replace("\ufffd", "").encode()) > len(text.replace("\ufffd", "")):
            data = text.encode()
    return decode(data, path)


def written_at(path: str) -> datetime:
    """When an output was last written, which is what "in 4 hours" in it counts from."""
    moment = datetime.fromtimestamp(os.path.getmtime(path)) if os.path.isfile(path) else datetime.now()
    return moment.astimezone()


def settings_around(folder: Path) -> TriageSettings:
    """Those of the repository around `folder`, or else of the folder itself."""
    folder = folder.resolve()
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    root = folder if (folder / SETTINGS_FILE).is_file() else root
    settings = load_settings(lambda name: (root / name).read_bytes() if (root / name).is_file() else None)
    return settings.table("triage", TriageSettings)
