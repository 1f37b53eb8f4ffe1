"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
from contextlib import suppress
from pathlib import Path

from predispatch.core.errors import ServiceError


def write_atomically(path: Path, data: bytes) -> None:
    scratch = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_bytes(data)
        if path.exists():
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        raise ServiceError(f"cannot write {path}: {error.strerror}") from None
