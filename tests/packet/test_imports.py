"""A run pays only for the parsers that its format needs."""

import subprocess
import sys

import pytest

from tests.support.packets import APP
from tests.support.plans import SAMPLES

PARSERS = {"yaml", "pydantic", "rich", "predispatch.packet.json_records", "predispatch.report.sarif"}


@pytest.mark.parametrize(
    ("format", "wanted"),
    [("markdown", set()), ("gsd", set()), ("backlog", set()), ("beads", {"predispatch.packet.json_records"})],
)
def test_no_other_parser_is_imported(repo, format, wanted):
    repo.commit({**APP, **SAMPLES[format]})
    command = [sys.executable, "-X", "importtime", "-m", "predispatch", "assess", *SAMPLES[format]]
    result = subprocess.run(command, cwd=repo.root, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, imported & PARSERS) == (1, wanted)
