"""Changes to the interpreter that shorten a run. Only the command line makes them: the process is its own."""

import atexit
import gc
import re
from array import array
from functools import cache
from itertools import islice
from typing import Any

from predispatch.core.cache import is_off, keep, recall
from predispatch.core.forks import carried_back

_KEY = ("patterns",)
_MOST_PATTERNS = 1_500


@cache
def tune_process() -> None:
    # Nearly all that a run makes lives until it ends, so looking for garbage, also on the way out, finds little.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    compiler = getattr(re, "_compiler", None)
    if not is_off() and hasattr(compiler, "compile") and hasattr(compiler, "_sre"):
        atexit.register(KeptPatterns(compiler).save)


class KeptPatterns:
    """Keeps in the cache what `re` compiles, which it does in Python and anew on every start: a third of a run.

    `re` has no public way to do that. So this stands between its compiler and its engine, notes the arguments that
    pass, and hands the engine the same ones next time. The cache is keyed by Python's version.
    """

    def __init__(self, compiler: Any) -> None:
        self._compile, self._engine = compiler.compile, compiler._sre
        self._programs: dict[tuple[object, int], tuple[Any, ...]] = recall(_KEY, {})
        self._passed: tuple[Any, ...] = ()
        self._recalled = len(self._programs)
        carried_back.append(self._programs)
        compiler.compile, compiler._sre = self._compile_once, self

    def __getattr__(self, name: str) -> Any:
        return getattr(self._engine, name)

    def compile(self, *arguments: Any) -> Any:
        """Called in the engine's place."""
        compiled = self._engine.compile(*arguments)
        self._passed = compiled, arguments
        return compiled

    def _compile_once(self, text: object, flags: int = 0) -> Any:
        if program := self._programs.pop((text, flags), None):
            self._programs[text, flags] = program  # now the last to be dropped
            return self._engine.compile(*(list(each) if isinstance(each, array) else each for each in program))
        compiled = self._compile(text, flags)
        made, arguments = self._passed or (None, ())
        if made is compiled and isinstance(text, str):  # another thread may have compiled one since
            self._programs[text, flags] = tuple(array("I", each) if type(each) is list else each for each in arguments)
        return compiled

    def save(self) -> None:
        if len(self._programs) > self._recalled:
            programs = dict(self._programs)
            keep(_KEY, dict(islice(programs.items(), max(0, len(programs) - _MOST_PATTERNS), None)))
