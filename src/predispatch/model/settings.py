"""The `[model]` table. A stranger's repository supplies it, so it names no program, address, key or price."""

from typing import Annotated, Literal

from pydantic import Field

from predispatch.core.records import frozen

TRAPS = ".predispatch/traps.md"


@frozen
class ModelSettings:
    name: Annotated[str, Field(pattern=r"^\w[\w.:/@-]{0,199}$")] = "claude-sonnet-5-6"
    effort: Literal["low", "medium", "high", "xhigh", "max"] | None = None
    # For one conversation.
    max_turns: Annotated[int, Field(ge=1, le=200)] = 30
    max_seconds: Annotated[float, Field(gt=0, le=3600)] = 600
    # For one reply. Above this bound the SDK asks for streaming.
    max_tokens: Annotated[int, Field(ge=1, le=21_000)] = 16_000
    # For one run. Only the person who pays can go above the bound, with --max-dollars.
    max_dollars: Annotated[float, Field(ge=0, le=25)] = 5
    jobs: Annotated[int, Field(ge=1, le=16)] = 4
    # How often the cutter may send one draft back.
    rounds: Annotated[int, Field(ge=0, le=10)] = 3
    traps: str = TRAPS
