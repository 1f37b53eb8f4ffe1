"""The keys of a native packet's front matter. Importing this costs pydantic, so only such a packet does."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from predispatch.core.records import frozen

Tier = Literal["basic", "standard", "advanced"]
Words = Annotated[str, Field(min_length=1)]
Names = Annotated[
    tuple[Words, ...], BeforeValidator(lambda value: [value] if value and isinstance(value, str) else value or [])
]

_CONFIG = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


@frozen
class InvariantTable:
    """Something that must be true of the finished work."""

    __pydantic_config__ = _CONFIG

    statement: Annotated[Words, Field(alias="assert")]
    id: str = ""
    critical: bool = True
    decided_by: Names = ()


@frozen
class Header:
    """The front matter of a native packet."""

    __pydantic_config__ = _CONFIG

    id: Words
    goal: Words
    slug: str = ""
    requires: Names = ()
    spec_path: str = ""
    spec_commit: str = ""
    tier: Tier = "standard"
    reviewer: Tier | None = None
    gate: Literal["auto", "human"] = "auto"
    max_attempts: Annotated[int, Field(ge=1)] = 3
    forbidden_paths: Names = ()
    deletable_paths: Names = ()
    invariants: tuple[InvariantTable, ...] = ()
    claims: tuple[dict[str, Any], ...] = ()
