"""The reports for programs."""

from typing import Any

from predispatch.assess.api import Report
from predispatch.assess.gate import Admission, Refusal
from predispatch.assess.wire import VERSION, assessment_json, ruling_json
from predispatch.core.errors import InputError
from predispatch.report.model import findings_json, model_json


def report_json(report: Report) -> dict[str, Any]:
    return {
        "schema": VERSION,
        "assessments": [assessment_json(each) | findings_json(each) for each in report.assessments],
        "errors": [error_json(each) for each in report.errors],
        "warnings": report.warnings,
        "skipped": report.skipped,
        "finished": report.finished,
        "others": report.others,
        "pins": report.pins,
        **model_json(report.usage, report.failures),
    }


def admission_json(admission: Admission) -> dict[str, Any]:
    packet = admission.packet
    return {
        "id": packet.key,
        "passed": admission.passed,
        "sha256": packet.sha256,
        "commit": admission.commit,
        "text": packet.text if admission.passed else None,
        "refusal": refusal_json(admission.refusal),
    }


def refusal_json(refusal: Refusal | None) -> dict[str, Any] | None:
    return {**vars(refusal), "rulings": [ruling_json(each) for each in refusal.rulings]} if refusal else None


def error_json(error: InputError) -> dict[str, Any]:
    return {"source": error.source, "line": error.line, "message": error.message}
