"""What `--watch` prints around each run."""

import sys
import time
from collections.abc import Callable, Sequence
from typing import NoReturn

import click

from predispatch.assess.api import Report
from predispatch.cli.common import print_json, print_text
from predispatch.core.errors import PredispatchError
from predispatch.integrations.watch import watch


def keep_running(run: Callable[[], Report], targets: Sequence[str], repo: str, output: str) -> NoReturn:
    def once() -> Report | None:
        if output == "text":
            click.clear()
        try:
            return run()
        except PredispatchError as error:  # such as settings that are half typed
            print_text(f"error: {error}", err=True)
            if output == "json":
                print_json({"error": str(error)})
            return None
        finally:
            sys.stdout.flush()
            print_text(f"[{time.strftime('%H:%M:%S')}] Watching for changes. Ctrl-C stops.", err=True)

    watch(once, targets, repo)
