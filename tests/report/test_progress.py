import io
import time

from predispatch import Options, assess_packets
from predispatch.report.progress import progress
from tests.support.packets import APP, PLAN


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_long_work_shows_a_bar_and_erases_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    terminal = Terminal()
    with progress("Assessing", terminal, quiet=0.01) as advance:
        advance(500, 1000)
        while "/" not in terminal.getvalue():
            time.sleep(0.01)
    *drawn, erased, end = terminal.getvalue().split("\r")
    assert drawn[-1].startswith("Assessing [##########..........] 500/1,000")
    assert (erased, end) == (" " * len(drawn[-1]), "")


def test_short_work_and_pipes_show_nothing():
    terminal, pipe = Terminal(), io.StringIO()
    with progress("Assessing", terminal, quiet=60), progress("Assessing", pipe, quiet=0):
        time.sleep(0.02)
    assert terminal.getvalue() == pipe.getvalue() == ""


def test_assessing_reports_each_packet(repo):
    repo.commit({**APP, "plan.md": PLAN})
    told = []
    assess_packets("plan.md", repo=repo.root, options=Options(progress=lambda *counts: told.append(counts)))
    assert told == [(0, 2), (1, 2)]
