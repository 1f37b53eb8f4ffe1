"""Run one command, and write the seconds of CPU that went to each part of it to a file, as JSON.

    python benchmarks/sampled.py FILE assess PLAN

It samples the stack. A tracing profiler would make small functions look dearer than they are.
"""

import json
import os
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress

# The first of these that is anywhere on the stack takes the sample.
PARTS = {
    "/re/_compiler.py": "compiling patterns",
    "<frozen importlib._bootstrap>": "importing modules, and building their classes",
    "/predispatch/assess/siblings.py": "reading earlier plans",
    "/predispatch/ground/search.py": "searching the tree",
    "/predispatch/core/cache.py": "parsing files, and the cache",
    "/predispatch/syntax/": "parsing snippets and commands",
    "/predispatch/packet/": "reading the plan",
    "/predispatch/claims/": "finding claims",
    "/predispatch/resolve/": "resolving names",
    "/predispatch/rules/": "rules",
}


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # so that no work goes to another process
    spent, last = Counter({"starting Python": time.process_time()}), time.process_time()

    def sample(_, frame) -> None:
        nonlocal last
        files = " ".join(each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
        part = next((name for mark, name in PARTS.items() if mark in files), "the rest")
        spent[part] += time.process_time() - last
        last = time.process_time()

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
    from predispatch.cli import main as command

    with suppress(SystemExit):
        command(sys.argv[2:])
    signal.setitimer(signal.ITIMER_PROF, 0)
    spent["git"] = os.times().children_user + os.times().children_system
    with open(sys.argv[1], "w") as file:
        json.dump(spent, file)


if __name__ == "__main__":
    main()
