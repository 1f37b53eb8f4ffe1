"""Rulings as GitHub Actions annotations. Every line is one command of ours, so a packet's text can start none."""

from collections import Counter
from collections.abc import Iterator

from predispatch.assess.api import Report
from predispatch.assess.verdict import Verdict
from predispatch.core.text import counted, printable
from predispatch.report.findings import findings, message
from predispatch.report.model import failure_texts


def annotations(report: Report) -> Iterator[str]:
    for error in report.errors:
        yield annotation("error", error.message, file=error.source, line=error.line, title="predispatch")
    for failure in failure_texts(report.failures):
        yield annotation("error", failure, title="predispatch")
    for source, ruling in findings(report.assessments):
        level = "error" if ruling.blocking else "notice" if ruling.waived else "warning"
        yield annotation(level, message(ruling), file=source, line=ruling.line, title=f"predispatch: {ruling.rule}")
    for each in report.assessments:
        for waiver in each.unused_waivers:
            text = f"Unused waiver: {waiver.rule} on {waiver.subject} ({waiver.reason})"
            yield annotation("notice", text, file=each.packet.source, line=each.packet.line, title="predispatch")
    for warning in report.warnings:
        yield annotation("warning", warning, title="predispatch")
    verdicts = Counter(each.verdict for each in report.assessments)
    tally = "".join(f", {verdicts[each]:,} {each}" for each in Verdict if verdicts[each])
    yield f"predispatch: {counted(len(report.assessments), 'packet')}{tally}."


def annotation(level: str, text: str, **properties: str | int | None) -> str:
    stated = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items() if value is not None)
    return f"::{level} {stated}::{_data(text)}"


def _data(text: str) -> str:
    # The runner also obeys an older form of command, `##[name]`, anywhere in a line.
    return printable(text).replace("%", "%25").replace("\n", "%0A").replace("##[", "##\\[")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
