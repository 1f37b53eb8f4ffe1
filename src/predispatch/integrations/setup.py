"""What `init` finds and writes. A file that is there is added to, or left as it is."""

import codecs
import json
import os
import re
from collections.abc import Callable
from pathlib import Path

from predispatch.assess.assessor import Assessor
from predispatch.assess.discover import find_plans, is_plan
from predispatch.assess.files import DiskFiles
from predispatch.core.errors import InputError
from predispatch.core.files import write_atomically
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.settings import SETTINGS_FILE
from predispatch.core.text import decode, encoding_of
from predispatch.integrations import merge
from predispatch.packet import whole

_PLAN_NAME = lazy(r"(?:^|[/_.-])(?:plans?|tasks|packets)[/_.-]", re.IGNORECASE)
_NOT_WORK = lazy(r"(?:^|[/_.-])(?:archived?|done|completed?|templates?|fixtures|examples?|tests?|skills)[/_.-]")
_MOST_READ = 300

_SETTINGS = """\
# Settings for predispatch. None is required.

# Files, folders or globs that hold plans, beyond the usual places.
plans = {plans}

# Rules to switch off. `predispatch explain` lists them.
# disable = []
"""

_WORKFLOW = """\
name: predispatch
on: pull_request
permissions:
  contents: read
jobs:
  plans:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: {action}
"""


@frozen
class Offer:
    name: str
    path: str
    question: str
    merge: Callable[[str, str], str]


@frozen
class Step:
    path: str
    outcome: str  # created, updated, kept or failed
    reason: str = ""


OFFERS = (
    Offer(
        "claude-code", ".claude/settings.json", "Check Claude Code's plans as plan mode ends?", merge.with_claude_hook
    ),
    Offer("mcp", ".mcp.json", "Give agents the MCP server?", merge.with_mcp_server),
    Offer("pre-commit", ".pre-commit-config.yaml", "Check plans as they are committed?", merge.with_pre_commit_hook),
)


def workflow_offer(action: str) -> Offer:
    if not re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./-]+|\./[\w./-]*", action):
        raise InputError(f"`{action}` does not name an action. Give OWNER/REPO@REF, or ./PATH for a copy in this tree.")
    return Offer(
        "github", ".github/workflows/predispatch.yml", "", lambda text, _: text or _WORKFLOW.format(action=action)
    )


def settings_offer(assessor: Assessor, plans: list[str]) -> Offer:
    # A new `predispatch.toml` would hide the table in `pyproject.toml`.
    path = assessor.settings.source if assessor.settings.text else SETTINGS_FILE
    listed = "[" + "".join(f"\n  {json.dumps(each, ensure_ascii=False)}," for each in plans) + "\n]" if plans else "[]"
    return Offer("settings", path, "", lambda text, _: text or _SETTINGS.format(plans=listed))


def survey(assessor: Assessor) -> tuple[list[str], list[str]]:
    """The plans that are found already, and other files that are named like a plan and hold tasks."""
    more, shelf = assessor.settings.plans, assessor.targets.disk
    listed = os.fsdecode(assessor.repository.git("ls-files", "-z", "--cached", "--others", "--exclude-standard"))
    named = [
        path
        for path in sorted(set(listed.split("\0")))
        if path.endswith(".md") and _PLAN_NAME.search(path) and not _NOT_WORK.search(path) and not is_plan(path, more)
    ]
    plans = (shelf.plan_if_sound(path) for path in named[:_MOST_READ])
    others = [plan.source for plan in plans if plan and plan.format != whole.FORMAT]
    return find_plans(assessor.repository, more), others


def take(root: Path, offer: Offer, *, write: bool = True) -> Step:
    file = (root / offer.path).resolve()
    try:
        if not file.is_relative_to(root):
            raise InputError("this is a link that leads out of the repository", offer.path)
        data = DiskFiles(root).read(offer.path)
        text = decode(data or b"", offer.path)
        merged = offer.merge(text, offer.path)
        if merged == text:
            return Step(offer.path, "kept")
        saved = _saved_like(merged, data or b"", offer.path)
    except InputError as error:
        return Step(offer.path, "failed", f"line {error.line}: {error.message}" if error.line else error.message)
    if write:
        write_atomically(file, saved)
    return Step(offer.path, "created" if data is None else "updated")


def _saved_like(text: str, data: bytes, path: str) -> bytes:
    if encoding_of(data) not in ("utf-8", "utf-8-sig"):
        raise InputError("it is not UTF-8, which the tool that reads it expects", path)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + text.replace("\n", "\r\n" if b"\r\n" in data else "\n").encode(errors="backslashreplace")
