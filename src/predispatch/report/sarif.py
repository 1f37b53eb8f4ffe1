"""Rulings as SARIF 2.1.0, for code scanning."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from predispatch.assess.api import Report
from predispatch.core.ruling import Excerpt, Ruling
from predispatch.core.text import printable
from predispatch.core.version import __version__
from predispatch.report.explain import read_explanations
from predispatch.report.findings import findings, message
from predispatch.report.model import failure_texts

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def report_sarif(report: Report) -> dict[str, Any]:
    found = findings(report.assessments)
    rules = sorted({ruling.rule for _, ruling in found})
    notifications = [
        {"level": "error", "message": _message(str(each))}
        | ({"locations": [_location(each.source, each.line)]} if each.source else {})
        for each in report.errors
    ]
    notifications += [{"level": "error", "message": _message(each)} for each in failure_texts(report.failures)]
    notifications += [{"level": "warning", "message": _message(each)} for each in report.warnings]
    invocation = {"executionSuccessful": not (report.errors or report.failures)}
    run = {
        "tool": {"driver": {"name": "predispatch", "version": __version__, "rules": _rules(rules)}},
        "invocations": [{**invocation, "toolExecutionNotifications": notifications}],
        "results": [_result(source, ruling, rules.index(ruling.rule)) for source, ruling in found],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rules(names: list[str]) -> list[dict[str, Any]]:
    explained = read_explanations() if names else {}
    return [
        {"id": name}
        | (
            {
                "shortDescription": {"text": each.summary},
                "fullDescription": {"text": each.opening},
                "help": {"text": each.opening, "markdown": each.text},
            }
            if (each := explained.get(name))
            else {}
        )
        for name in names
    ]


def _result(source: str, ruling: Ruling, rule_index: int) -> dict[str, Any]:
    cited = dict.fromkeys(each for each in ruling.evidence if isinstance(each, Excerpt))
    result = {
        "ruleId": ruling.rule,
        "ruleIndex": rule_index,
        "level": "error" if ruling.blocking else "note" if ruling.waived else "warning",
        "message": _message(message(ruling)),
        "locations": [_location(source, ruling.line)],
        "relatedLocations": [
            {"id": number, **_location(each.path, each.line), "message": _message(each.excerpt or "Evidence")}
            for number, each in enumerate(cited, 1)
        ],
        "partialFingerprints": {"predispatchRuling/v1": ruling.id},
        "properties": {"status": str(ruling.status), "subject": ruling.subject, "blocking": ruling.blocking},
    }
    waived = {"suppressions": [{"kind": "external", "justification": ruling.waived}]} if ruling.waived else {}
    return result | waived


def _message(text: str) -> dict[str, str]:
    # In a SARIF message, `[text](target)` is a link.
    return {"text": printable(text).replace("](", "\\](")}


def _location(path: str, line: int | None) -> dict[str, Any]:
    artifact = (
        {"uri": Path(path).as_uri()}
        if os.path.isabs(path)
        else {"uri": quote(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}
    )
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": max(line or 1, 1)}}}
