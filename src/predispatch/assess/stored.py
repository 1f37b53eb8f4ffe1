"""The JSON files that we keep under `.predispatch/`, one for each packet."""

import json
import re
from pathlib import Path
from typing import Any

from predispatch.core.errors import InputError
from predispatch.core.files import write_atomically
from predispatch.core.text import decode, sha256
from predispatch.packet.model import Files

FOLDER = ".predispatch"


def record_path(kind: str, key: str) -> str:
    """A plain id is its own file name. Any other key gets a readable one, made unique by a digest."""
    name = re.sub(r"[^\w.-]+", "-", key, flags=re.ASCII).strip("-.")
    return f"{FOLDER}/{kind}/{key if name == key else f'{name[-120:]}-{sha256(key)[:8]}'}.json"


def read_record(files: Files, path: str, version: int) -> dict[str, Any] | None:
    data = files.read(path)
    if data is None:
        return None
    try:
        record = json.loads(decode(data, path))
    except (ValueError, RecursionError) as error:
        problem = getattr(error, "msg", "it is nested too deeply, or a number is too long")
        raise InputError(f"invalid JSON: {problem}", path, getattr(error, "lineno", 1)) from None
    if not isinstance(record, dict) or not isinstance(record.get("schema"), int):
        raise InputError("this is not a file that predispatch wrote: it has no `schema`", path, 1)
    if record["schema"] > version:
        raise InputError(f"this has format {record['schema']}, from a newer predispatch. Upgrade to read it.", path, 1)
    return record


def write_record(root: Path | None, path: str, record: dict[str, Any]) -> None:
    if root is None:
        raise InputError("a bare repository has no work tree to keep pins and waivers in")
    if not (root / path).resolve().is_relative_to(root):
        raise InputError("this is a link that leads out of the repository", path)
    write_atomically(root / path, (json.dumps(record, indent=2, ensure_ascii=False) + "\n").encode(errors="replace"))
