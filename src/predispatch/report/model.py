"""What a model adds to a report: the bugs that it noticed, what it cost, and where it failed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from predispatch.assess.verdict import Assessment
from predispatch.core.text import counted
from predispatch.report.findings import evidence_text
from predispatch.report.styled import Line

if TYPE_CHECKING:
    from predispatch.model.failure import ModelError
    from predispatch.model.usage import Usage


def finding_lines(assessments: Iterable[Assessment]) -> Iterator[Line]:
    findings = {(one.subject, one.evidence): one for each in assessments for one in each.findings}
    if findings:
        yield (("Noticed in the code by a model. These have no part in the verdict.", "bold"),)
    for finding in findings.values():
        yield (("finding", "bold cyan"), f": {finding.subject}: {finding.summary}")
        for each in finding.evidence:
            yield (("  = ", "blue"), ("evidence: ", "bold"), evidence_text(each))
        yield ()


def model_lines(usage: "Usage | None", failures: Mapping[str, "ModelError"]) -> Iterator[Line]:
    if usage is not None:
        tokens_in = usage.input_tokens + usage.cache_write_tokens + usage.cache_read_tokens
        reused = f" Saved replies answered {counted(usage.reused, 'packet')}." if usage.reused else ""
        yield (
            f"Model: {counted(usage.requests, 'request')}, {tokens_in:,} tokens in "
            f"({usage.cache_read_tokens:,} cached), "
            f"{usage.output_tokens:,} out, about ${usage.dollars:.2f}.{reused}",
        )
    if failures:
        yield ((f"The model did not finish {counted(len(failures), 'packet')}.", "bold red"),)


def failure_texts(failures: Mapping[str, "ModelError"]) -> Iterator[str]:
    """One for each way of failing, however many packets it struck."""
    struck: dict[str, list[str]] = {}
    for key, error in failures.items():
        struck.setdefault(str(error), []).append(key)
    for message, keys in struck.items():
        yield f"{', '.join(keys[:3])}{f' and {len(keys) - 3:,} more' * (len(keys) > 3)}: {message}"


def findings_json(assessment: Assessment) -> dict[str, Any]:
    return {"findings": [asdict(each) for each in assessment.findings]}


def model_json(usage: "Usage | None", failures: Mapping[str, "ModelError"]) -> dict[str, Any]:
    return {
        "usage": usage and asdict(usage) | {"dollars": round(usage.dollars, 6)},
        "failures": [{"packet": key, "cause": str(each.cause), "message": str(each)} for key, each in failures.items()],
    }
