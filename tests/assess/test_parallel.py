import json
import subprocess
import sys

from tests.support.packets import APP, FALSE_BODY, native

# In a process of its own, since one that has threads never forks.
SCRIPT = """
import io, json, os, sys
from predispatch import assess_packets
from predispatch.assess import parallel, pipeline
from predispatch.report.json_output import report_json
from predispatch.report.progress import progress

os.environ.update(PREDISPATCH_CACHE="off", TERM="xterm")
terminal = type("Terminal", (io.StringIO,), {"isatty": lambda _: True})()
parallel.cores = lambda: int(sys.argv[1])
here, on_packet = [], pipeline.Pipeline._on_packet
pipeline.Pipeline._on_packet = lambda self, packet: here.append(packet.id) or on_packet(self, packet)
with progress("Assessing", terminal):
    print(json.dumps([report_json(assess_packets("packets")), here]))
"""


def test_workers_give_the_same_report_as_one_process(repo):
    packets = {f"packets/A{n}.md": native(f"A{n}", FALSE_BODY, f'requires = ["A{n // 2}"]\n') for n in range(1, 31)}
    broken = native("Z", header='[[claims]]\nkind = "nothing"\n')
    repo.commit({**APP, **packets, "packets/A0.md": native("A0"), "packets/Z.md": broken})

    def assess(cores):
        return json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT, str(cores)], cwd=repo.root))

    (alone, ruled_alone), (shared, ruled_in_parent) = assess(1), assess(3)
    assert shared == alone
    assert (len(alone["assessments"]), len(alone["errors"]), len(ruled_alone)) == (31, 1, 32)
    assert ruled_in_parent == ["Z"]
