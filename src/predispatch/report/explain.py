"""What each rule checks, from the same pages whose examples run as its tests."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from predispatch.core.errors import InputError, ServiceError
from predispatch.core.near import did_you_mean
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.report.styled import Line

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the pages. An editable install reads them from the checkout, ahead of any older copy.
_FOLDERS = (_PACKAGE.parents[1] / "docs" / "rules",) * (_PACKAGE.parent.name == "src") + (_PACKAGE / "docs" / "rules",)
_RULE_HEADING = lazy(r"## `?([a-z][a-z0-9-]*)`?\s*")
_FENCE = lazy(r"`{3,}|~{3,}")


@frozen
class Explanation:
    rule: str
    page: str
    text: str  # markdown, without its heading

    @property
    def opening(self) -> str:
        return " ".join(self.text.partition("\n\n")[0].split())

    @property
    def summary(self) -> str:
        return re.split(r"(?<=\.) ", self.opening, maxsplit=1)[0]


def read_explanations() -> dict[str, Explanation]:
    folder = next((each for each in _FOLDERS if each.is_dir()), None)
    if folder is None:
        raise ServiceError("the pages that explain the rules are missing. Install predispatch again.")
    found = (each for page in sorted(folder.glob("*.md")) for each in _sections(page))
    return {each.rule: each for each in sorted(found, key=lambda each: each.rule)}


def explain(rule: str) -> Explanation:
    explained = read_explanations()
    name = rule.strip().lower().replace("_", "-")
    if name not in explained:
        raise InputError(f"unknown rule `{rule}`.{did_you_mean(name, explained)} `predispatch explain` lists them.")
    return explained[name]


def _sections(page: Path) -> Iterator[Explanation]:
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line, fenced in _fenced(page.read_text(encoding="utf-8").splitlines()):
        if line.startswith("## ") and not fenced:
            sections.append((line, []))
        else:
            sections[-1][1].append(line)
    for heading, lines in sections:
        if named := _RULE_HEADING.fullmatch(heading):
            yield Explanation(named[1], f"docs/rules/{page.name}", "\n".join(lines).strip())


def _fenced(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each line, with `open`, `inside` or `close` if it is part of a code block."""
    fence = ""
    for line in lines:
        if fence:
            closes = line.startswith(fence) and not line.strip(fence[0] + " ")
            fence = "" if closes else fence
            yield line, "close" if closes else "inside"
        else:
            fence = opened[0] if (opened := _FENCE.match(line)) else ""
            yield line, "open" if fence else ""


def explanation_lines(explanation: Explanation) -> Iterator[Line]:
    yield ((explanation.rule, "bold underline"),)
    yield ()
    for line, fenced in _fenced(explanation.text.split("\n")):
        if fenced == "inside":
            yield (("  | ", "blue"), line)
        elif line == "```rulings":
            yield ("The result:",)
        elif not fenced:
            yield ((line.removeprefix("### ") + ":", "bold"),) if line.startswith("### ") else (line,)


def index_lines(explanations: dict[str, Explanation]) -> Iterator[Line]:
    width = max(map(len, explanations), default=0)
    for each in explanations.values():
        yield ((f"{each.rule:<{width}}", "bold"), f"  {each.summary}")
