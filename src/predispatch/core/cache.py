"""A cache on disk, outside every repository. Losing it, or any part of it, costs only time.

Each entry is one file, written whole and then renamed, so runs need no lock. An entry that fails its checksum is worked
out again. The entries are spread over buckets of a fixed size, and a full bucket drops its oldest.
"""

import hashlib
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from predispatch.core.errors import ServiceError
from predispatch.core.files import write_atomically
from predispatch.core.limits import CACHE_BYTES

T = TypeVar("T")
Key = tuple[object, ...]

_ABSENT = object()
_BUCKETS = 256


def cache_folder() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    chosen = os.environ.get("PREDISPATCH_CACHE")
    return Path(chosen if chosen and chosen != "off" else os.path.join(home, "predispatch"))


def cached(key: Key, compute: Callable[[], T]) -> T:
    """`compute` must depend on nothing but `key` and our own code."""
    value: T = recall(key, _ABSENT)
    if value is _ABSENT:
        keep(key, value := compute())
    return value


def recall(key: Key, otherwise: Any = None) -> Any:
    if is_off():
        return otherwise
    name, file = _entry(key)
    # Whatever is wrong with an entry, and unpickling can raise anything, the answer is to compute it.
    with suppress(Exception), file.open("rb") as stream:
        # Unpickling runs code, so only the user's own entries are read.
        if not hasattr(os, "getuid") or os.fstat(stream.fileno()).st_uid == os.getuid():
            stored_name, value = pickle.loads(zlib.decompress(stream.read()))
            if stored_name == name:
                return value
    return otherwise


def keep(key: Key, value: object) -> None:
    if not is_off():
        name, file = _entry(key)
        with suppress(ServiceError, OSError, RecursionError):
            data = zlib.compress(pickle.dumps((name, value)), 1)
            if len(data) <= CACHE_BYTES // _BUCKETS:
                write_atomically(file, data)
                _trim(file.parent)


def is_off() -> bool:
    return os.environ.get("PREDISPATCH_CACHE") == "off"


def _entry(key: Key) -> tuple[str, Path]:
    name = hashlib.sha256(repr((_code_stamp(), key)).encode(errors="replace")).hexdigest()
    return name, cache_folder() / "facts" / name[:2] / name[2:34]


def _trim(bucket: Path) -> None:
    room = CACHE_BYTES // _BUCKETS
    with os.scandir(bucket) as entries:
        newest_first = sorted(entries, key=lambda entry: -entry.stat().st_mtime)
    for entry in newest_first:
        room -= max(entry.stat().st_size, 4096)
        if room < 0:
            os.unlink(entry.path)


@cache
def _code_stamp() -> str:
    """Changes with our source and the parsers, so that neither an upgrade nor an edit reads what older code wrote."""
    parsers = find_spec("tree_sitter")
    packages = Path(parsers.origin).parents[1] if parsers and parsers.origin else Path(__file__)
    stamps = [(sys.version, packages.stat().st_mtime_ns, 0)]  # installing a package touches the folder of them all
    folders = [os.path.dirname(os.path.dirname(__file__))]
    while folders:
        for entry in os.scandir(folders.pop()):
            if entry.name.endswith(".py"):
                stamps.append((entry.path, entry.stat().st_mtime_ns, entry.stat().st_size))
            elif entry.name != "__pycache__" and entry.is_dir():
                folders.append(entry.path)
    return hashlib.sha256(repr(sorted(stamps)).encode(errors="replace")).hexdigest()
