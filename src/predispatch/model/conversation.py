"""What every way of reaching a model has in common: a conversation, its limits, and a reply that fits a schema."""

import json
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Protocol

from predispatch.core.text import clip
from predispatch.model.failure import Cause, ModelError
from predispatch.model.settings import ModelSettings
from predispatch.model.tools import Toolbox
from predispatch.model.usage import Usage

Schema = Mapping[str, Any]
Reply = dict[str, Any]


class Budget:
    """What one run has spent, in all its conversations, and whether it may go on."""

    def __init__(self, dollars: float) -> None:
        self.limit = dollars
        self.spent = Usage()
        self.stopped: ModelError | None = None
        self._lock = threading.Lock()

    def charge(self, usage: Usage) -> None:
        with self._lock:
            self.spent += usage

    def check(self) -> None:
        if self.stopped:
            raise self.stopped
        if not self.spent.dollars < self.limit:
            raise ModelError(Cause.BUDGET, f"the budget of ${self.limit:g} is spent. --max-dollars raises it.")


class Conversation(ABC):
    def __init__(self, settings: ModelSettings, budget: Budget) -> None:
        self.settings = settings
        self.budget = budget
        self._deadline = 0.0

    @abstractmethod
    def say(self, text: str, schema: Schema) -> str:
        """Send one message, let the model use its tools, and give its last words."""

    def ask(self, text: str, schema: Schema) -> Reply:
        """A reply that does not fit is asked for once more."""
        self._deadline = time.monotonic() + self.settings.max_seconds
        try:
            try:
                return parse_reply(self.say(text, schema), schema)
            except Misfit as misfit:
                again = f"That reply cannot be used: {misfit}. Reply with one JSON object that fits the schema."
                return parse_reply(self.say(again, schema), schema)
        except Misfit as misfit:
            raise ModelError(Cause.MALFORMED, f"the model's reply is malformed: {misfit}") from None
        except ModelError as error:
            if error.lasting:
                self.budget.stopped = error
            raise

    def seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise self.out_of_time()
        return left

    def out_of_time(self) -> ModelError:
        seconds = self.settings.max_seconds
        return ModelError(Cause.TIME, f"the model gave no answer in time ({seconds:g} s, the setting `max_seconds`)")


class Model(Protocol):
    name: str  # for reports and pins
    identity: str  # all that could make it answer differently, for the cache
    own_tools: bool  # it reads a copy of the tree by its own means, unseen

    def converse(self, system: str, tools: Toolbox) -> Conversation: ...

    def close(self) -> None: ...


class Misfit(Exception):
    """Why a reply does not fit its schema."""


def record_schema(**properties: Schema) -> Schema:
    """The API wants every object closed, and limits how many properties may be optional."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def list_schema(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def parse_reply(text: str, schema: Schema) -> Reply:
    """A server or a command that does not enforce the schema may put words or a fence around the object."""
    starts = (text.find("{", text.rfind("```json") + 1), text.find("{"), text.rfind("\n{") + 1)
    problem = Misfit("it is not JSON")
    for start in dict.fromkeys(at for at in starts if at >= 0):
        try:
            return checked(json.JSONDecoder().raw_decode(text, start)[0], schema)
        except (ValueError, RecursionError):
            continue
        except Misfit as misfit:
            problem = misfit
    raise problem


def checked(value: Any, schema: Schema) -> Reply:
    from jsonschema import Draft202012Validator

    reply: Reply = _tidied(value, schema)
    if error := next(Draft202012Validator(schema).iter_errors(reply), None):
        raise Misfit(f"at {error.json_path}, {clip(error.message)}")
    return reply


def _tidied(value: Any, schema: Schema) -> Any:
    """The API does not promise the letter case of an enum, and JSON can spell what no file can hold."""
    if isinstance(value, dict):
        return {key: _tidied(each, schema.get("properties", {}).get(key, {})) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidied(each, schema.get("items", {})) for each in value]
    if isinstance(value, str):
        return value.lower() if "enum" in schema else value.replace("\0", "").encode(errors="replace").decode()
    return int(value) if isinstance(value, float) and value.is_integer() else value
