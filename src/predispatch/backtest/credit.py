"""Whether a ruling caught a labelled defect, and for the right reason."""

import re

from predispatch.backtest.manifest import Defect
from predispatch.core.ruling import Ruling, Status

# For each kind of defect, how the ids of the rules that can find it begin. Any rule fits a kind that is not here.
_NAMES = ("name-exists", "name-member", "member", "mock-target")
_FITTING = {
    "path": ("path-", "command-file", "command-folder", "command-test"),
    "citation": ("citation-", "name-line", "quoted-text"),
    "import": ("import", "unused", *_NAMES),
    "field": (*_NAMES, "call", "name-signature", "constant-", "data-", "column-"),
    "signature": ("call", "name-signature"),
    "symbol": (*_NAMES, "name-", "import", "call", "constant-"),
    "dependency": ("dependency", "import", "command-program"),
    "command": ("command-", "check-", "path-exists"),
    "boundary": ("boundary", "invariant", "path-"),
}
_SEPARATORS = (".", "/", "::", " ")


def is_about(ruling: Ruling, defect: Defect) -> bool:
    """A token may recur on other lines. A subject that is only its last part counts on the labelled line alone."""
    if ruling.status is not Status.VIOLATED:
        return False
    token = defect.token.removesuffix("()")
    shorter = ruling.line == defect.line and token.endswith(tuple(each + ruling.subject for each in _SEPARATORS))
    return shorter or holds(ruling.subject, token)


def catches(ruling: Ruling, defect: Defect) -> bool:
    """A model's ruling has no rule whose kind could be compared."""
    return is_about(ruling, defect) and (ruling.by != "rule" or ruling.rule.startswith(_FITTING.get(defect.kind, "")))


def holds(text: str, token: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(token)}(?!\w)", text) is not None
