"""A scripted Messages API on loopback, for the real SDK. It rejects what the real one is documented to reject."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-key"
_PARAMETERS = {"model", "max_tokens", "messages", "system", "tools", "tool_choice", "output_config", "cache_control"}
_UNSUPPORTED = {"oneOf", "not", "minimum", "maximum", "multipleOf", "minLength", "maxLength", "maxItems"}
_USAGE = {
    "input_tokens": 1000,
    "output_tokens": 200,
    "cache_creation_input_tokens": 400,
    "cache_read_input_tokens": 5000,
}


@dataclass
class Raw:
    """A response that is not a message. With no status, the connection is dropped."""

    status: int | None
    body: bytes = b""
    headers: dict = field(default_factory=dict)


def message(*content, stop="end_turn", **more):
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": "scripted", "usage": _USAGE}
    return {**head, "content": list(content), "stop_reason": stop, **more}


def says(text, **more):
    return message({"type": "text", "text": text if isinstance(text, str) else json.dumps(text)}, **more)


def calls(*tools):
    """Each is a name and its arguments."""
    uses = ({"type": "tool_use", "id": f"toolu_{at}", "name": n, "input": i} for at, (n, i) in enumerate(tools))
    return message({"type": "thinking", "thinking": "", "signature": "signed"}, *uses, stop="tool_use")


def error(status, text="No.", code=None, wait="0"):
    body = {"type": "error", "error": {"type": "api_error", "message": text, "details": code and {"error_code": code}}}
    return Raw(status, json.dumps(body).encode(), {"retry-after": wait})


def blocks_of(turn):
    return [{"type": "text", "text": turn["content"]}] if isinstance(turn["content"], str) else turn["content"]


def _parts(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _parts(each)


def objections(request):
    """Why the real API would answer 400."""
    yield from (f"{key}: extra inputs are not permitted" for key in request.keys() - _PARAMETERS)
    yield from (f"{key}: field required" for key in {"model", "max_tokens", "messages"} - request.keys())
    if request.get("tool_choice", {}).get("type") in ("any", "tool"):
        yield "a forced tool_choice is not supported"
    if sum("cache_control" in each for each in _parts(request)) > 4:
        yield "more than 4 blocks with cache_control"
    tools = request.get("tools", [])
    names = [each["name"] for each in tools]
    if len(set(names)) < len(names) or not all(re.fullmatch(r"[\w-]{1,64}", each) for each in names):
        yield "tool names must be plain and unique"
    schemas = [each["input_schema"] for each in tools if each.get("strict")]
    yield from _schema_objections([*schemas, request.get("output_config", {}).get("format", {}).get("schema", {})])
    yield from _turn_objections(request.get("messages", []))


def _schema_objections(schemas):
    objects = [each for each in _parts(schemas) if each.get("type") == "object"]
    if any(each.get("additionalProperties") is not False for each in objects):
        yield "additionalProperties must be false"
    if sum(len(each.get("properties", {})) - len(each.get("required", [])) for each in objects) > 24:
        yield "too many optional parameters"
    for each in _parts(schemas):
        yield from (f"{key} is not supported" for key in each.keys() & _UNSUPPORTED)
        if each.get("$ref") == "#":
            yield "recursive schemas are not supported"


def _turn_objections(turns):
    if not turns or turns[0]["role"] != "user":
        yield "the first message must be the user's"
    waiting = []
    for turn in turns:
        blocks = blocks_of(turn)
        if not blocks or any(each["type"] == "text" and not each["text"].strip() for each in blocks):
            yield "content must not be empty"
        if any(each.get("is_error") and not each["content"] for each in blocks):
            yield "an error result must have content"
        if any(each["type"] == "thinking" and each.get("signature") != "signed" for each in blocks):
            yield "invalid signature in a thinking block"
        results = [each["tool_use_id"] for each in blocks if each["type"] == "tool_result"]
        if results != waiting or [each.get("tool_use_id") for each in blocks[: len(results)]] != results:
            yield "each tool_use needs its tool_result at the start of the next message"
        waiting = [each["id"] for each in blocks if each["type"] == "tool_use"]


class MessagesApi:
    """`script` holds the responses in order. One that is a function is given the request."""

    def __init__(self):
        self.script = []
        self.always = None  # what answers once the script has run out
        self.requests = []
        self.rejected = []
        self._given = []
        self._lock = threading.Lock()

    @property
    def sent(self):
        return json.dumps(self.requests)

    def results(self):
        """The tool results in the last request."""
        return [one for turn in self.requests[-1]["messages"] for one in blocks_of(turn) if "tool_use_id" in one]

    def respond(self, path, headers, request):
        if headers.get("authorization") != f"Bearer {KEY}" and headers.get("x-api-key") != KEY:
            return error(401, "invalid x-api-key")
        with self._lock:
            self.requests.append(request)
            wrong = [*objections(request), *self._history_objections(request.get("messages", []))]
            if path != "/v1/messages" or not headers.get("anthropic-version"):
                wrong.append("wrong path or version")
            step = None if wrong else self.script.pop(0) if self.script else self.always
            if step is None:
                self.rejected += wrong or ["the script has run out"]
                return error(400, self.rejected[-1])
        step = step(request) if callable(step) else step
        if isinstance(step, Raw):
            return step
        self._given.append(step)
        return Raw(200, json.dumps(step).encode())

    def _history_objections(self, turns):
        given = [[one for one in each.get("content") or [] if one.get("text") != ""] for each in self._given]
        if any(each["role"] == "assistant" and each["content"] not in given for each in turns):
            yield "earlier turns cannot be edited"
        paused = [each["content"] for each in self._given if each.get("stop_reason") == "pause_turn"]
        if turns and turns[-1]["role"] == "assistant" and turns[-1]["content"] not in paused:
            yield "this model does not support prefill"


@contextmanager
def serving(monkeypatch):
    api = MessagesApi()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            response = api.respond(self.path, self.headers, request)
            if response.status is not None:
                with suppress(OSError):  # the client may have given up
                    self.send_response(response.status)
                    headers = {"content-type": "application/json", "content-length": len(response.body)}
                    for name, value in (headers | response.headers).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(response.body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        api.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for name in (
            "ANTHROPIC_AUTH_TOKEN",
            "ANTHROPIC_PROFILE",
            "ANTHROPIC_CONFIG_DIR",
            "ANTHROPIC_FEDERATION_RULE_ID",
        ):
            monkeypatch.delenv(name, raising=False)
        try:
            yield api
        finally:
            server.shutdown()
