"""Changes to the interpreter that shorten a run. Only the command line makes them: the process is its own."""

import atexit
import gc
import re
from functools import cache

from predispatch.core.kept_patterns import KeptPatterns


@cache
def tune_process() -> None:
    # Nearly all that a run makes lives until it ends, so looking for garbage, also on the way out, finds little.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    compiler = getattr(re, "_compiler", None)
    if hasattr(compiler, "compile") and hasattr(compiler, "_sre"):
        atexit.register(KeptPatterns(compiler).save)
