"""From a packet that is `recut` to one that is queued, by keys alone."""

import json
import sys

from tests.support.packets import APP, FALSE_BODY, PLAN, native
from tests.support.review import drive

GONE = "Update `lib/gone.rb`."


def queued(repo):
    return {each["id"]: each["state"] for each in repo.run("queue", "list", "--format", "json").json["packets"]}


def after_a_rename(repo, body):
    repo.commit({"src/ap.py": APP["src/app.py"]})
    repo.commit({"src/ap.py": None, **APP, "packets/A01.md": native(body=body)})


def editor(tmp_path, monkeypatch, old, new):
    """An editor named vim, which records its arguments and makes one change."""
    script = tmp_path / "an editor" / "vim"
    script.parent.mkdir()
    script.write_text(
        f"#!{sys.executable}\nimport pathlib, sys\npathlib.Path(sys.argv[0] + '.log').write_text(' "
        f"'.join(sys.argv[1:]))\n"
        f"file = pathlib.Path(sys.argv[-1])\nfile.write_text(file.read_text().replace({old!r}, {new!r}))\n"
    )
    script.chmod(0o755)
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"'{script}'")
    return script.with_suffix(".log")


def test_fix_waive_pin_and_queue(repo):
    after_a_rename(repo, f"{FALSE_BODY}\n\n{GONE}")
    packet = repo.root / "packets/A01.md"

    async def script(user):
        assert user.line("▶recut").split()[1:3] == ["A01", "✗2"]
        assert "→1 LIMIT = 3" in user.screen
        assert "It is not ready" in await user.press("a")

        preview = await user.press("f")
        assert "-Update `src/ap.py`." in preview and "+Update `src/app.py`." in preview
        await user.press("escape")
        assert FALSE_BODY in packet.read_text()
        assert "Fixed. 1 blocking ruling left" in await user.press("f", "enter")
        assert FALSE_BODY not in packet.read_text()

        assert "✗ blocks: `lib/gone.rb` does not exist" in await user.press("n")
        assert "no fix with one clear answer" in await user.press("f")
        assert "A reason is required" in await user.press("w", "enter")
        assert "Waived. It is ready: p pins it." in await user.type("quite ok")
        assert "waiver: quite ok" in user.screen
        assert "p pins it" in await user.press("a")

        await user.press("p")
        assert "pinned" in user.line("▶ready")
        assert "Queued 1 packet" in await user.press("a")
        assert "[waiting]" in user.line("▶ready")
        assert "▶waiting A01 0/3 Ready for a worker." in await user.press("2")

    drive(repo, script)
    assert queued(repo) == {"A01": "waiting"}
    assert repo.run("gate", "packets/A01.md").out == packet.read_text()


def test_edit_at_the_ruling_and_assess_on_return(repo, tmp_path, monkeypatch):
    repo.commit({**APP, "packets/A01.md": native(body=GONE)})
    log = editor(tmp_path, monkeypatch, "lib/gone.rb", "src/app.py")

    async def script(user):
        assert "Assessed again. It is ready" in await user.press("e")
        assert log.read_text() == f"+5 {repo.root}/packets/A01.md"
        await user.press("o")
        assert log.read_text() == f"+1 {repo.root}/src/app.py"
        monkeypatch.setenv("EDITOR", "no-such-editor")
        assert "Cannot start `no-such-editor`" in await user.press("e")

    drive(repo, script)


def test_a_broken_file_is_listed_and_can_be_mended(repo, tmp_path, monkeypatch):
    repo.commit({**APP, "packets/A01.md": native(header="tier = \n"), "packets/A02.md": native("A02")})
    log = editor(tmp_path, monkeypatch, "tier = \n", "")

    async def script(user):
        assert "packets/A01.md" in user.line("▶error")
        await user.press("f", "w", "p", "a", "d", "o", "x", "i", "l", "n")
        assert "2 ready" in await user.press("e")
        assert log.read_text().startswith("+4 ")

    drive(repo, script)


def test_a_fix_is_not_applied_to_a_file_that_changed_meanwhile(repo):
    after_a_rename(repo, FALSE_BODY)

    async def script(user):
        await user.press("F")
        repo.write({"packets/A01.md": native(body="Mine.")})
        assert "not the one that was assessed" in await user.press("enter")

    drive(repo, script)
    assert "Mine." in (repo.root / "packets/A01.md").read_text()


def test_the_gate_s_refusal_is_shown(repo):
    repo.commit({"README.md": "Hi\n", "packets/A01.md": native()})
    repo.write(APP)
    repo.git("add", ".")

    async def script(user):
        screen = await user.press("p", "a")
        assert "The gate refused" in screen and "Commit what the packet relies on" in " ".join(screen.split())

    drive(repo, script)
    assert queued(repo) == {}


def test_a_waiver_on_the_preamble_holds_for_every_task_and_all_are_queued(repo):
    repo.commit(
        {**APP, "docs/plans/limits.md": PLAN.replace("# Limits\n", "# Limits\nRead the existing `src/gone.rb`.\n")}
    )

    async def script(user):
        assert "2 not ready" in user.screen
        assert "Pinned 0 ready packets" in await user.press("P")
        await user.press("w")
        assert "Waived in 2 tasks" in await user.type("ok")
        assert "Queued 2 packets" in await user.press("P", "A")
        assert "needed by: #2 (waiting)" in await user.press("2")
        assert "requires: #1 (waiting)" in await user.press("j")
        assert "[1 Packets]" in await user.press("1")

    drive(repo, script)
    assert list(queued(repo)) == ["docs/plans/limits.md#1", "docs/plans/limits.md#2"]


def test_a_model_s_pinned_ruling_is_shown_and_not_pinned_over(repo):
    repo.commit({**APP, "packets/A01.md": native()})
    repo.run("assess", "--pin", "packets")
    file = repo.root / ".predispatch/assessments/A01.json"
    pin = json.loads(file.read_text())
    said = {"rule": "prose", "status": "violated", "blocking": True, "by": "model", "reason": "The limit is 3."}
    file.write_text(json.dumps({**pin, "model": "a-model", "rulings": [*pin["rulings"], pin["rulings"][0] | said]}))

    async def script(user):
        assert "✗ blocks: The limit is 3." in user.screen and "by a model" in user.screen
        assert "holds a model's" in await user.press("p")
        await user.press("w")
        assert "It is ready: a queues it" in await user.type("ok")

    drive(repo, script)
    assert json.loads(file.read_text())["model"] == "a-model"
    assert repo.run("gate", "packets/A01.md").status == 0
