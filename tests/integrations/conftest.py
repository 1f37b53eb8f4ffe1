import os
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    """Other tools start `predispatch` by its name."""
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
