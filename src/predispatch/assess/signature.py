"""Signed pins. The gate cannot derive a waiver or a model's ruling again, so it can ask who wrote them."""

import hmac
import json
import os
from collections.abc import Mapping
from typing import Any

KEY_VARIABLE = "PREDISPATCH_PIN_KEY"

_SCHEME = "hmac-sha256"


def signed(record: Mapping[str, Any]) -> dict[str, Any]:
    """The record with its signature, if the environment has a key."""
    signature = _signature(record)
    return {**record, "signature": signature} if signature else dict(record)


def is_signed(record: Mapping[str, Any]) -> bool:
    """Whether the environment's key signed exactly this."""
    expected, stated = _signature(record), record.get("signature")
    return bool(expected) and isinstance(stated, str) and stated.isascii() and hmac.compare_digest(expected, stated)


def _signature(record: Mapping[str, Any]) -> str:
    key = os.environ.get(KEY_VARIABLE)
    if not key:
        return ""
    # Over the content and not the bytes, so that a checkout's line ends or a formatter cannot break it.
    content = {name: value for name, value in record.items() if name != "signature"}
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"{_SCHEME}:{hmac.new(os.fsencode(key), canonical.encode(errors='replace'), 'sha256').hexdigest()}"
