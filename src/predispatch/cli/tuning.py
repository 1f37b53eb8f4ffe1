"""Changes to the interpreter that shorten a run. Only the command line makes them: the process is its own."""

import atexit
import gc
import os
import re
import sys
import threading
from contextlib import suppress
from functools import cache

from predispatch.core.kept_code import KeptCode


@cache
def tune_process() -> None:
    # Nearly all that a run makes lives until it ends, so looking for garbage, also on the way out, finds little.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    compiler = getattr(re, "_compiler", None)
    if hasattr(compiler, "compile") and hasattr(compiler, "_sre"):
        atexit.register(KeptCode(compiler).save)


def leave_at_once(status: int) -> None:
    """Exits without freeing each module and object, which takes a thirtieth of a run. It returns if that is unsafe."""
    if threading.active_count() == 1:
        atexit._run_exitfuncs()
        with suppress(AttributeError, OSError, ValueError):  # a stream is closed or full: Python says so as it exits
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)
