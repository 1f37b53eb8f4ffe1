"""What `fix` proposes, for people and for programs."""

from collections.abc import Iterator
from typing import Any

from predispatch.assess.wire import VERSION, assessment_json, ruling_json
from predispatch.core.text import counted
from predispatch.cut.fix import Fixes
from predispatch.report.findings import distinct_rulings
from predispatch.report.model import finding_lines, findings_json, model_json, model_lines
from predispatch.report.styled import Line
from predispatch.report.text import ruling_lines

_STYLES = (("+++", "bold"), ("---", "bold"), ("+", "green"), ("-", "red"), ("@@", "cyan"))


def diff_lines(diff: str) -> Iterator[Line]:
    for line in diff.removesuffix("\n").split("\n"):
        yield ((line, next((style for start, style in _STYLES if line.startswith(start)), "")),)


def fixes_lines(fixes: Fixes) -> Iterator[Line]:
    """All but the diffs."""
    left = [(source, each) for source, each in distinct_rulings(fixes.assessments) if each.blocking]
    for source, ruling in left:
        yield from ruling_lines(source, ruling)
    for repair in fixes.repairs:
        for ruling in repair.rulings:
            yield (f"{repair.source}:{ruling.line}: ", (f"fix[{ruling.rule}]", "green"), f": {ruling.reason}")
        yield from [(f"{repair.source}: ", ("re-cut", "green"), f": {repair.summary}")] if repair.summary else ()
    yield from finding_lines(fixes.assessments)
    yield from model_lines(fixes.usage, fixes.failures)
    files = counted(len(fixes.repairs), "file")
    if not fixes.repairs:
        done = "No repair to propose."
    else:
        done = f"Repaired {files}." if fixes.written else f"Would repair {files}. --write applies it."
    rest = (
        f"Left with no clear fix: {counted(len(left), 'blocking ruling')}." if left else "Nothing is left that blocks."
    )
    yield ((done, "bold"), f" {rest}" if left or not fixes.failures else "")


def fixes_json(fixes: Fixes) -> dict[str, Any]:
    return {
        "schema": VERSION,
        "written": fixes.written and bool(fixes.repairs),
        "repairs": [
            {
                "source": each.source,
                "diff": each.diff,
                "summary": each.summary,
                "rulings": [ruling_json(one) for one in each.rulings],
            }
            for each in fixes.repairs
        ],
        "assessments": [assessment_json(each) | findings_json(each) for each in fixes.assessments],
        **model_json(fixes.usage, fixes.failures),
    }
