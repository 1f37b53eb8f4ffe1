"""A real model, served by llama.cpp. A small one invents arguments and evidence, which is what makes it a good test.

Set PREDISPATCH_TEST_MODEL to a GGUF file, and put `llama-server` on PATH. `docs/model.md` has the details.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import suppress

import httpx2
import pytest

from tests.support.messages_api import KEY, calls, says, serving
from tests.support.tides import INVARIANT, by_model, packet

MODEL = os.environ.get("PREDISPATCH_TEST_MODEL")
pytestmark = pytest.mark.skipif(not MODEL, reason="PREDISPATCH_TEST_MODEL is not set")


@pytest.fixture
def llama():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} -c 8192 -t 1 -np 1 --temp 0 --jinja --no-webui --offline"
    command = ["llama-server", "-m", MODEL, *options.split()]
    client = httpx2.Client(
        base_url=f"http://127.0.0.1:{port}", headers={"x-api-key": KEY}, timeout=3600, trust_env=False
    )
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server, client:
        try:
            while server.poll() is None:
                time.sleep(0.5)
                with suppress(httpx2.TransportError):
                    if client.get("/health").status_code == 200:
                        break
            yield client
        finally:
            server.kill()


@pytest.fixture
def relay(llama, monkeypatch):
    """Gets a small model through the conversation. Every argument, ruling and excerpt is the model's own.

    llama.cpp's Messages API ignores `output_config`, and such a model rambles without it. So each turn goes to the
    endpoint that enforces a schema: first that of a tool call, and then that of the reply. It is spared the catalogues.
    """

    def complete(request, schema):
        system = {"role": "system", "content": request["system"][0]["text"].partition("# The ground")[0]}
        turns = [{**each, "content": _text(each["content"])} for each in request["messages"]]
        shape = {"type": "json_schema", "json_schema": {"schema": _short(schema)}}
        asked = {"messages": [system, *turns], "response_format": shape, "max_tokens": 600}
        return llama.post("/v1/chat/completions", json=asked).json()["choices"][0]["message"]["content"]

    def forward(request):
        if len(request["messages"]) > 1:
            return says(complete(request, request["output_config"]["format"]["schema"]))
        (tool,) = (each for each in request["tools"] if each["name"] == "read")
        return calls(("read", json.loads(complete(request, tool["input_schema"]))))

    with serving(monkeypatch) as api:
        api.always = forward
        yield api


def _text(content):
    return content if isinstance(content, str) else json.dumps(content)


def _short(schema):
    """One ruling, which takes a side and cites something, in few words."""
    if schema["type"] == "object":
        properties = {key: _short(each) for key, each in schema["properties"].items()}
        fixed = {
            "id": {"const": "I1"},
            "findings": {"const": []},
            "fix": {"const": ""},
            "quote": {"const": ""},
            "claim": {"const": ""},
            "status": {"enum": ["held", "violated"]},
        }
        return {**schema, "properties": {key: fixed.get(key, each) for key, each in properties.items()}}
    if schema["type"] == "array":
        return {**schema, "items": _short(schema["items"]), "minItems": 1, "maxItems": 1}
    return {**schema, "maxLength": 30} if schema == {"type": "string"} else schema


def test_the_tool_loop_completes_and_no_invented_evidence_stands(relay, project):
    project.commit(
        {
            "packets/A1.md": packet(front=INVARIANT),
            "predispatch.toml": "[model]\nmax_seconds = 3600\n",
        }
    )
    result = project.run("assess", "packets", "--model-name", "local", "--pin", "--format", "json")
    print(json.dumps(relay.requests[-1]["messages"][1:], indent=1), result.out)
    assert (relay.rejected, result.json["failures"]) == ([], [])
    assert relay.results()
    (ruling,) = by_model(result)
    assert ruling["evidence"] or "does not stand" in ruling["reason"]
    for cited in ruling["evidence"]:
        assert cited["path"].startswith("tides/")
        assert (project.root / cited["path"]).read_text().split("\n")[cited["line"] - 1].strip() == cited["excerpt"]
    assert (project.run("gate", "packets/A1.md").status == 0) is (ruling["status"] == "held")
