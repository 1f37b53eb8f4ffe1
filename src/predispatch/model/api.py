"""Claude, through the Messages API. The key and the address come from the environment, and from nowhere else."""

import json
import os
import threading
import time
from functools import cached_property
from typing import TYPE_CHECKING, Any

from predispatch.model.conversation import Budget, Conversation, Schema
from predispatch.model.failure import Cause, ModelError
from predispatch.model.settings import ModelSettings
from predispatch.model.tools import DEFINITIONS, Toolbox
from predispatch.model.usage import priced

if TYPE_CHECKING:
    from anthropic import Anthropic
    from anthropic.types import Message

_CACHED = {"type": "ephemeral"}
_RETRIES = 2
_HURRY = "You have one more turn. Give your reply now, with `unverifiable` for what you could not check."
_ENDINGS = {
    "refusal": (Cause.REFUSAL, "the model refused to answer"),
    "max_tokens": (Cause.CUT_OFF, "the model's reply was cut off at the setting `max_tokens`"),
    "stop_sequence": (Cause.CUT_OFF, "the model's reply was cut off at a stop sequence"),
    "model_context_window_exceeded": (Cause.TOO_LARGE, "the reply was cut off: the model's context window is full"),
    "schema_enforcement_failed": (Cause.MALFORMED, "the model's reply is malformed: it did not fit the schema"),
}


class ApiModel:
    own_tools = False

    def __init__(self, settings: ModelSettings, budget: Budget) -> None:
        self.settings = settings
        self.budget = budget
        self.name = settings.name
        self.identity = json.dumps([settings.name, settings.effort, os.environ.get("ANTHROPIC_BASE_URL")])
        self._lock = threading.Lock()

    def client(self) -> "Anthropic":
        """The SDK takes seconds to import, which a run with only saved replies is spared."""
        with self._lock:
            return self._client

    @cached_property
    def _client(self) -> "Anthropic":
        from predispatch.model.api_errors import connect

        return connect()

    def converse(self, system: str, tools: Toolbox) -> Conversation:
        return _ApiConversation(self, system, tools)

    def close(self) -> None:
        if client := vars(self).pop("_client", None):
            client.close()


class _ApiConversation(Conversation):
    def __init__(self, model: ApiModel, system: str, tools: Toolbox) -> None:
        super().__init__(model.settings, model.budget)
        self.model = model
        self.system = system
        self.tools = tools
        self.messages: list[dict[str, Any]] = []  # only ever added to: the API refuses edits to earlier turns

    def say(self, text: str, schema: Schema) -> str:
        self.messages.append({"role": "user", "content": text})
        for left in reversed(range(self.settings.max_turns)):
            stop, blocks = self._turn(schema)
            calls = [each for each in blocks if each.get("type") == "tool_use"]
            if stop == "end_turn" and not calls:
                return "".join(str(each.get("text", "")) for each in blocks if each.get("type") == "text")
            if stop != "pause_turn" and not calls:
                raise ModelError(
                    Cause.MALFORMED, "the model's reply is malformed: it stopped for a tool and named none"
                )
            if calls:
                hurry = [{"type": "text", "text": _HURRY}] if left == 1 else []
                self.messages.append({"role": "user", "content": [*map(self._result, calls), *hurry]})
        turns = self.settings.max_turns
        raise ModelError(Cause.TURNS, f"the model gave no answer in {turns} turns, the setting `max_turns`")

    def _result(self, call: dict[str, Any]) -> dict[str, Any]:
        text, failed = self.tools.call(str(call.get("name")), call.get("input"))
        return {"type": "tool_result", "tool_use_id": call.get("id"), "content": text, "is_error": failed}

    def _turn(self, schema: Schema) -> tuple[str, list[dict[str, Any]]]:
        message = self._send(schema)
        try:
            used = message.usage
            counts = (
                used.input_tokens,
                used.output_tokens,
                used.cache_creation_input_tokens,
                used.cache_read_input_tokens,
            )
            self.budget.charge(priced(self.model.name, *(max(int(each or 0), 0) for each in counts)))
            blocks: list[dict[str, Any]] = [each.to_dict(warnings=False) for each in message.content]
        except (AttributeError, TypeError, ValueError):
            raise ModelError(Cause.MALFORMED, "the server's reply is malformed: it is not a message") from None
        stop = str(message.stop_reason)
        if stop not in ("end_turn", "tool_use", "pause_turn"):
            cause, story = _ENDINGS.get(stop, (Cause.CUT_OFF, f"the model's reply was cut off (stop reason: {stop})"))
            why = getattr(message.stop_details, "explanation", None)
            raise ModelError(cause, f"{story}: {why}" if why else story)
        # The API gives empty text, but does not take it back.
        blocks = [each for each in blocks if each.get("type") != "text" or str(each.get("text") or "").strip()]
        if blocks:
            self.messages.append({"role": "assistant", "content": blocks})
        return stop, blocks

    def _send(self, schema: Schema) -> "Message":
        self.budget.check()
        client = self.model.client()
        from predispatch.model.api_errors import FAILURES, explained, pause_before_retry

        request, attempt = self._request(schema), 0
        while True:
            try:
                message: Message = client.messages.create(**request, timeout=self.seconds_left())
                return message
            except FAILURES as error:
                left, pause = self.seconds_left(), pause_before_retry(error, attempt)
                if attempt == _RETRIES or pause is None or pause >= left:
                    raise explained(error, self.model.name) from None
            time.sleep(pause)
            attempt += 1

    def _request(self, schema: Schema) -> dict[str, Any]:
        effort = {"effort": self.settings.effort} if self.settings.effort else {}
        return {
            "model": self.model.name,
            "max_tokens": self.settings.max_tokens,
            "tools": DEFINITIONS,
            # One cached prefix that all packets share, and one that grows with the conversation.
            "system": [{"type": "text", "text": self.system, "cache_control": _CACHED}],
            "cache_control": _CACHED,
            "messages": self.messages,
            "output_config": {"format": {"type": "json_schema", "schema": schema}, **effort},
        }
