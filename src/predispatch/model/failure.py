"""The ways in which asking a model can end without an answer."""

from enum import StrEnum

from predispatch.core.errors import ServiceError
from predispatch.core.secrets import mask


class Cause(StrEnum):
    # These are about one packet.
    REFUSAL = "refusal"
    CUT_OFF = "cut-off"
    MALFORMED = "malformed"
    TOO_LARGE = "too-large"
    TURNS = "turns"
    TIME = "time"
    # These would strike every packet, so no more are sent.
    NO_KEY = "no-key"
    DENIED = "denied"
    REJECTED = "rejected"
    BUDGET = "budget"
    OUTAGE = "outage"
    COMMAND = "command"


_LASTING = (Cause.NO_KEY, Cause.DENIED, Cause.REJECTED, Cause.BUDGET, Cause.OUTAGE, Cause.COMMAND)


class ModelError(ServiceError):
    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, mask(message))
        self.cause = cause

    def __str__(self) -> str:
        return str(self.args[1])

    @property
    def lasting(self) -> bool:
        return self.cause in _LASTING
