"""The official client, against the server that `init` sets up."""

import asyncio
import json
import os
import re
from pathlib import Path

from mcp import Client, StdioServerParameters

from predispatch.integrations.mcp_server import build_server
from tests.support.packets import APP, FALSE_BODY, native
from tests.support.transcripts import session, write


def talk(server, script):
    async def run():
        async with Client(server) as client:
            await script(client)

    asyncio.run(run())


async def answer(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


def test_an_agent_mends_a_draft_over_stdio(repo):
    repo.run("init", "--mcp")
    repo.commit({"src/app.py": "def load(path, strict=False): ...\n"})
    setting = json.loads((repo.root / ".mcp.json").read_text())["mcpServers"]["predispatch"]

    async def script(client):
        tools = (await client.list_tools()).tools
        assert [each.name for each in tools] == ["assess_draft", "assess", "ground", "queue", "tool_errors", "explain"]
        assert all(each.annotations.read_only_hint and each.description for each in tools)
        assert not {name for each in tools for name in each.input_schema["properties"]} & {"pin", "run", "reason"}
        first = await answer(client, "assess_draft", text=FALSE_BODY)
        (ruling,) = first["assessments"][0]["rulings"]
        assert not first["ready"] and "`src/app.py`" in ruling["fix"]
        assert "presumes" in (await answer(client, "explain", rule=ruling["rule"]))["text"]
        assert "strict" in json.dumps(await answer(client, "ground", target="load"))
        second = await answer(client, "assess_draft", text="Update `src/app.py`.")
        assert second["ready"] and second["assessments"][0]["counts"]["held"] == 1
        assert (await client.call_tool("assess", {"targets": ["-"]})).is_error
        assert (await client.call_tool("waive", {})).is_error

    talk(StdioServerParameters(**setting, cwd=repo.root, env=dict(os.environ)), script)
    assert not repo.git("status", "--porcelain")


def test_saved_packets_the_queue_and_clear_errors(repo):
    repo.commit({**APP, "packets/A01.md": native()})
    repo.run("assess", "--pin", "packets")
    repo.run("queue", "add", "packets")
    repo.write({"out.txt": "KeyError: 'datum'\n"})
    repo.run("queue", "fail", repo.run("queue", "next", "--format", "json").json["lease"], "--output", "out.txt")

    async def script(client):
        saved = await answer(client, "assess", targets=["packets/A01.md"], include_held=True)
        assert saved["assessments"][0]["rulings"][0]["status"] == "held"
        (entry,) = (await answer(client, "queue"))["packets"]
        assert (entry["state"], entry["attempts"]) == ("waiting", 1) and "output" not in entry["failures"][0]
        assert "datum" in (await answer(client, "queue", packet="A01"))["packets"][0]["failures"][0]["output"]
        for tool, arguments, cause in (
            ("assess", {"targets": ["nope.md"]}, "no such file"),
            ("assess_draft", {"text": " "}, "empty"),
            ("ground", {"at": "nope"}, "unknown revision"),
            ("queue", {"packet": "a01"}, "Did you mean `A01`?"),
            ("tool_errors", {"category": "nope"}, "unknown category"),
        ):
            result = await client.call_tool(tool, arguments)
            assert result.is_error and cause in result.content[0].text

    talk(build_server(str(repo.root)), script)


def test_tool_errors_are_filtered_and_paged_with_their_context(repo):
    missing = [("Read", f"f{number}.py", "File does not exist.") for number in range(3)]
    folder = Path.home() / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(repo.root))
    write(folder / "one.jsonl", session(("Glob", "*"), *missing, ("Bash", "make", "Exit code 1")))

    async def script(client):
        found = await answer(client, "tool_errors", tool="Read", containing="NOT EXIST", context=1, limit=1)
        assert (found["total"], found["matched"], len(found["errors"])) == (4, 3, 1)
        assert found["errors"][0]["before"][0]["tool"] == "Glob"
        rest = await answer(client, "tool_errors", category=found["errors"][0]["category"], offset=1)
        assert [each["line"] for each in rest["errors"]] == [6, 8]

    talk(build_server(str(repo.root)), script)
