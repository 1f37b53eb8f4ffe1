"""Changes to the interpreter that shorten or steady a run. Only the command line makes them: the process is its own."""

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


def name_files_in_utf8() -> None:
    """In another locale, a path with an accent would not match its mention in a plan. Only a new start changes that."""
    if sys.getfilesystemencoding() != "utf-8" and sys.executable and "utf8" not in sys._xoptions:
        with suppress(OSError):
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def leave_at_once(status: int) -> None:
    """Exits without freeing each module and object, which takes a thirtieth of a run. It returns if that is unsafe."""
    if threading.active_count() == 1:
        atexit._run_exitfuncs()
        with suppress(AttributeError, OSError, ValueError):  # a stream is closed or full: Python says so as it exits
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)
