"""A logged-in agent's command as the model: the question goes to its input, in a throw-away copy of the tree."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from predispatch.core.errors import InputError
from predispatch.core.text import clip
from predispatch.model.conversation import Budget, Conversation, Schema
from predispatch.model.failure import Cause, ModelError
from predispatch.model.settings import ModelSettings
from predispatch.model.tools import Toolbox
from predispatch.model.tree_copy import copy_tree
from predispatch.model.usage import Usage

_TOKENS = ("input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class CommandModel:
    own_tools = True

    def __init__(self, command: str, settings: ModelSettings, budget: Budget) -> None:
        try:
            self.words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"--model-command cannot be read: {error}") from None
        if not self.words:
            raise InputError("--model-command is empty")
        self.settings = settings
        self.budget = budget
        # The arguments may hold a key or a path of this machine, and the name goes into pins.
        self.name = f"command:{Path(self.words[0]).name}"
        self.identity = json.dumps(self.words)
        self._copy: tempfile.TemporaryDirectory[str] | None = None
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()

    def converse(self, system: str, tools: Toolbox) -> Conversation:
        return _CommandConversation(self, system, tools)

    def close(self) -> None:
        for process in list(self._running):
            _kill(process)
        if self._copy:
            self._copy.cleanup()
            self._copy = None

    def folder(self, tools: Toolbox) -> str:
        with self._lock:
            if self._copy is None:
                self._copy = tempfile.TemporaryDirectory(prefix="predispatch-", ignore_cleanup_errors=True)
                with tools.lock:
                    copy_tree(tools.sight.ground.base, Path(self._copy.name))
            return self._copy.name

    def run(self, question: str, folder: str, seconds: float) -> str:
        # Found from the user's folder, so that a file of the repository can never stand in for it.
        program = shutil.which(self.words[0])
        if program is None:
            raise ModelError(Cause.COMMAND, f"--model-command: there is no program `{self.words[0]}`")
        environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")} | {"PWD": folder}
        words, pipe = [os.path.abspath(program), *self.words[1:]], subprocess.PIPE
        try:
            process = subprocess.Popen(
                words, cwd=folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise ModelError(Cause.COMMAND, f"--model-command cannot be run: {error.strerror}") from None
        with process:
            self._running.add(process)
            try:
                output, complaint = process.communicate(question.encode(errors="replace"), seconds)
            finally:
                _kill(process)
                self._running.discard(process)
        if process.returncode:
            said = (complaint or output).decode(errors="replace")
            said = clip(str(_envelope(said).get("result", said[-300:])), 300)
            raise ModelError(Cause.COMMAND, f"--model-command ended with status {process.returncode}: {said}")
        return output.decode(errors="replace")


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """With whatever it started."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()


class _CommandConversation(Conversation):
    """The command remembers nothing, so each run is told all that was said before."""

    def __init__(self, model: CommandModel, system: str, tools: Toolbox) -> None:
        super().__init__(model.settings, model.budget)
        self.model = model
        self.tools = tools
        self.said = [system]

    def say(self, text: str, schema: Schema) -> str:
        self.budget.check()
        self.said.append(text)
        closing = f"Print one JSON object that fits this schema, and nothing else:\n{json.dumps(schema)}\n"
        try:
            folder = self.model.folder(self.tools)
            output = self.model.run("\n\n".join((*self.said, closing)), folder, self.seconds_left())
        except subprocess.TimeoutExpired:
            raise self.out_of_time() from None
        envelope = _envelope(output)
        self.budget.charge(_usage(envelope))
        if envelope.get("is_error"):
            said = clip(str(envelope.get("result") or envelope.get("subtype")), 300)
            raise ModelError(Cause.COMMAND, f"--model-command reported an error: {said}")
        structured = envelope.get("structured_output")
        reply = json.dumps(structured) if structured else str(envelope.get("result", output))
        self.said.append(f"You replied:\n{reply}")
        return reply


def _envelope(output: str) -> dict[str, Any]:
    """What `claude -p --output-format json` wraps a reply in, or nothing."""
    with suppress(ValueError, RecursionError):
        found = json.loads(output)
        found = found[-1] if isinstance(found, list) and found else found
        if isinstance(found, dict) and found.get("type") == "result":
            return found
    return {}


def _usage(envelope: dict[str, Any]) -> Usage:
    try:
        tokens_in, tokens_out, written, read = (int(envelope.get("usage", {}).get(key) or 0) for key in _TOKENS)
        return Usage(1, tokens_in, tokens_out, written, read, float(envelope.get("total_cost_usd") or 0))
    except (AttributeError, TypeError, ValueError):
        return Usage(1)
