"""The published JSON Schemas."""

import inspect
from typing import Any

from pydantic import TypeAdapter

from predispatch.assess.verdict import Verdict
from predispatch.claims.declared import IMPLIED
from predispatch.core.claim import Claim
from predispatch.core.ruling import Status
from predispatch.model.usage import Usage
from predispatch.packet.header import Header
from predispatch.rules import claim_kinds

Schema = dict[str, Any]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TEXT: Schema = {"type": "string"}
_MAYBE_TEXT: Schema = {"type": ["string", "null"]}
_LINE: Schema = {"type": "integer", "minimum": 1}
_COUNT: Schema = {"type": "integer", "minimum": 0}


def _object(**properties: Schema) -> Schema:
    """Every property is required. Others are allowed, since later versions may add them."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _claim_schema(kind: type[Claim], definitions: Schema) -> Schema:
    schema = TypeAdapter(kind).json_schema()
    definitions.update(schema.pop("$defs", {}))
    properties = {key: value for key, value in schema["properties"].items() if key not in IMPLIED}
    return {
        "description": inspect.getdoc(kind),
        "type": "object",
        "properties": {"kind": {"const": kind.kind}, **properties},
        "required": ["kind", *(key for key in schema["required"] if key not in IMPLIED)],
        "additionalProperties": False,
    }


def packet_schema() -> Schema:
    schema = TypeAdapter(Header).json_schema()
    schema["properties"]["claims"] = _list({"anyOf": [_claim_schema(kind, schema["$defs"]) for kind in claim_kinds()]})
    return {"$schema": _DIALECT, **schema, "title": "predispatch packet"}


def assessment_schema() -> Schema:
    evidence = {"anyOf": [_object(path=_TEXT, line=_LINE, excerpt=_TEXT), _object(command=_TEXT, output=_TEXT)]}
    ruling = _object(
        id=_TEXT,
        rule=_TEXT,
        status={"enum": [*map(str, Status)]},
        blocking={"type": "boolean"},
        line=_LINE,
        subject=_TEXT,
        quote=_TEXT,
        reason={"type": "string", "minLength": 1},
        fix=_MAYBE_TEXT,
        evidence=_list(evidence),
        by={"enum": ["rule", "model", "command"]},
        waived=_MAYBE_TEXT,
    )
    ruling["anyOf"] = [
        {"properties": {"status": {"const": "unverifiable"}}},
        {"properties": {"evidence": {"minItems": 1}}},
    ]
    digest = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
    packet = _object(
        id=_TEXT,
        key=_TEXT,
        source=_TEXT,
        sha256=digest,
        format=_TEXT,
        title=_TEXT,
        line=_LINE,
        end=_LINE,
        requires=_list(_TEXT),
    )
    assessment = _object(
        packet=packet,
        verdict={"enum": [*map(str, Verdict)]},
        commit=_MAYBE_TEXT,
        model=_MAYBE_TEXT,
        counts=_object(held=_COUNT, violated=_COUNT, unverifiable=_COUNT),
        unused_waivers=_list(_object(rule=_TEXT, subject=_TEXT, quote=_TEXT, status=_TEXT, reason=_TEXT)),
        rulings=_list(ruling),
        findings=_list(_object(subject=_TEXT, summary=_TEXT, evidence=_list(evidence))),
    )
    usage = _object(**{key: {"type": "number", "minimum": 0} for key in vars(Usage())})
    report = _object(
        schema={"const": 1},
        assessments=_list(assessment),
        errors=_list(_object(source=_MAYBE_TEXT, line={"type": ["integer", "null"]}, message=_TEXT)),
        warnings=_list(_TEXT),
        skipped=_list(_TEXT),
        finished=_COUNT,
        others={"type": ["integer", "null"]},
        pins=_list(_TEXT),
        failures=_list(_object(packet=_TEXT, cause=_TEXT, message=_TEXT)),
        usage={"anyOf": [usage, {"type": "null"}]},
    )
    return {"$schema": _DIALECT, "title": "predispatch assessments", **report}


SCHEMAS = {"packet": packet_schema, "assessment": assessment_schema}
