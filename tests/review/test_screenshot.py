import html
import re
import subprocess
import sys

from tests.support.repo import ROOT


def test_the_script_draws_a_blocking_ruling_beside_its_evidence(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/screenshot.py", tmp_path / "review.svg"], check=True)
    text = html.unescape(re.sub(r"<[^>]*>", "", (tmp_path / "review.svg").read_text())).replace("\xa0", " ")
    assert "✗ blocks: `Station` has no `timeout_secs`" in text and "timeout_seconds: int = 30" in text
