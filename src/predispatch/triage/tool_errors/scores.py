"""Precision, recall and F1 against a file of labels."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.text import split_lines
from predispatch.triage.settings import DEFAULTS, TriageSettings
from predispatch.triage.tool_errors.categories import UNCATEGORISED, categorise
from predispatch.triage.tool_errors.records import ToolError


@frozen
class Score:
    right: int
    predicted: int
    labelled: int

    @property
    def precision(self) -> float:
        return self.right / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.labelled if self.labelled else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.predicted + self.labelled) if self.right else 0.0


@dataclass
class Labels:
    """A label holds an error's text, or points at a line of a transcript."""

    # The label and the prediction of each error.
    pairs: list[tuple[str, str]] = field(default_factory=list)
    # The labels whose errors have not been met yet, by the line and then the file.
    places: dict[int, dict[str, str]] = field(default_factory=dict)

    def meet(self, error: ToolError) -> None:
        files = self.places.get(error.line, {})
        whole = os.path.abspath(error.file)
        for file in files:
            if whole == os.path.abspath(file) or whole.endswith(os.sep + os.path.normpath(file)):
                self.pairs.append((files.pop(file), error.category))
                return

    def scores(self) -> dict[str, Score]:
        """For each category that the labels use. A label whose error was never met counts as missed."""
        pairs = self.pairs + [(label, UNCATEGORISED) for files in self.places.values() for label in files.values()]
        labelled, predicted = Counter(label for label, _ in pairs), Counter(guess for _, guess in pairs)
        right = Counter(label for label, guess in pairs if label == guess)
        names = sorted(labelled.keys() - {UNCATEGORISED})
        return {name: Score(right[name], predicted[name], labelled[name]) for name in names}


def overall(scores: Iterable[Score]) -> Score:
    """The micro-average."""
    rows = list(scores)
    return Score(sum(row.right for row in rows), sum(row.predicted for row in rows), sum(row.labelled for row in rows))


def read_labels(text: str, source: str, settings: TriageSettings = DEFAULTS) -> Labels:
    labels = Labels()
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            raise InputError("this line is not JSON. Labels are one object a line.", source, number) from None
        match row:
            case {"category": str(category), "text": str(error)}:
                labels.pairs.append((category, categorise(str(row.get("tool")), error, settings)[0]))
            case {"category": str(category), "file": str(file), "line": int(place)}:
                labels.places.setdefault(place, {})[file] = category
            case _:
                raise InputError("a label needs `category`, and `text` or else `file` and `line`", source, number)
    if not labels.pairs and not labels.places:
        raise InputError("this file holds no labels", source)
    return labels
