"""Regular expressions that are compiled when they are first used. A run uses only some of the several hundred."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, text: str, flags: int) -> None:
        self.pattern = text
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # `copy` and `pickle` ask before there is a pattern to compile
            raise AttributeError(name)
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # so that later calls go straight to the compiled pattern
        return value


def lazy(text: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, for a module's top level. Call its methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Deferred(text, flags))
