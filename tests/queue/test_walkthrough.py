import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.repo import ROOT


def test_the_walkthrough_works_as_written(tmp_path, db):
    blocks = re.findall(r"^```(bash|text)\n(.*?)^```$", (ROOT / "docs/walkthrough.md").read_text(), re.M | re.S)
    script, expected = ([text for kind, text in blocks if kind == wanted] for wanted in ("bash", "text"))
    Path.home().joinpath(".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-ec", "".join(script)], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert len(expected) == 3
    assert [each for each in expected if each.strip() not in result.stdout] == [], result.stdout + result.stderr
