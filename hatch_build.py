"""Puts what `scripts/precompile` makes in the package. Without it, or under another Python, a run compiles its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Precompile(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        folder = Path(self.root, "src/predispatch/core") if version == "editable" else Path(self.scratch.name)
        built = folder / "kept_code.bin"
        command = [sys.executable, "-B", Path(self.root, "scripts/precompile"), built]
        if subprocess.run(command, check=False).returncode:
            self.app.display_warning("Nothing could be compiled ahead, so a first run will be slower.")
        elif version != "editable":
            build_data["force_include"][str(built)] = "predispatch/core/kept_code.bin"

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        self.scratch.cleanup()
