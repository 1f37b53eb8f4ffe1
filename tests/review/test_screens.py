import json

import pytest

from predispatch.review.keys import HELP, PACKET_KEYS
from tests.support.packets import APP, FALSE_BODY, native
from tests.support.review import drive

THREE = {
    "packets/A01.md": native("A01", FALSE_BODY),
    "packets/A02.md": native("A02", "Update `src/app.py` for the heron."),
    "packets/A03.md": native("A03", "Update `lib/one.rb`.\n\nUpdate `lib/two.rb`."),
}


def test_stepping_filtering_and_searching(repo):
    repo.commit({**APP, **THREE})

    async def script(user):
        for key, subject in (("n", "lib/one.rb"), ("n", "lib/two.rb"), ("n", "src/ap.py"), ("N", "lib/two.rb")):
            assert f"✗ blocks: `{subject}`" in await user.press(key)
        assert "✗ blocks: `lib/one.rb`" in await user.press("left")
        assert "✗ blocks: `lib/two.rb`" in await user.press("tab", "j", "j")
        assert "of 2, not ready" in await user.press("v") and "A02" not in user.screen
        assert "of 1, ready" in await user.press("v") and "A03" not in user.screen
        await user.press("escape", "slash")
        assert 'Packet 1 of 1, matching "HERON"' in await user.type("HERON")
        await user.press("slash")
        assert "Nothing is listed" in await user.type("egret")
        assert "No packet is listed" in await user.press("l", "J", "m", "x", "p")
        assert "of 3" in await user.press("escape")

    drive(repo, script)


def test_evidence_is_highlighted_in_its_source_at_its_line(repo):
    source = "# filler\n" * 700 + 'TOKEN = "ghp_' + "a1" * 15 + '"\ndef load(path):\n    return path\n'
    body = "Create `run.py`:\n\n```python\nfrom tides import load\nload(1, 2)\n```"
    repo.commit({"tides.py": source, "packets/A01.md": native(body=body)})

    async def script(user):
        assert "→702 def load(path):" in user.screen and "703     return path" in user.screen
        assert user.style_of("def").color != user.style_of("(path):").color
        assert "ghp_" not in user.screen and "[masked]" in user.screen
        assert "Raise the limit" not in await user.press("tab", "tab", "z")
        assert "Raise the limit" in await user.press("z")

    drive(repo, script)


def test_each_kind_of_ruling_has_a_sign_as_well_as_a_colour(repo):
    lines = ("Update `src/app.py`.", "Update `lib/gone.rb`.", "Update `src/old.py` or wherever it lives.")
    body = "\n\n".join((*lines, "Read `notes.txt`."))
    repo.commit({**APP, "plan.md": body})
    repo.write({"notes.txt": "untracked"})

    async def script(user):
        starts = [user.line(text)[1] for text in ("1 Update", "3 Update", "5 Update", "7 Read")]
        assert starts == ["✓", "✗", "!", "?"]
        assert (
            len({user.style_of(each).color for each in ("src/app.py", "lib/gone.rb", "src/old.py", "notes.txt")}) == 4
        )

    drive(repo, script, "plan.md")


def test_with_no_color_what_blocks_is_as_bright_as_the_rest(repo, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    repo.commit({**APP, "packets/A01.md": native(body=FALSE_BODY)})

    async def script(user):
        assert user.style_of("✗ blocks").color == user.style_of("fix: ").color

    drive(repo, script)


def test_every_key_is_on_one_page_of_help(repo):
    repo.commit({**APP, **THREE})
    names = {"right": "→", "left": "←", "slash": "/", "escape": "Esc"}
    listed = {key for keys, _ in HELP for key in keys.split()}
    assert {names.get(key, key) for each in PACKET_KEYS for key in each.key.split(",")} <= listed

    async def script(user):
        assert "q quit" in user.screen
        screen = await user.press("question_mark")
        assert [meaning for _, meaning in HELP if meaning not in screen] == []
        assert "A path that the packet presumes is there" in await user.press("escape", "i")

    drive(repo, script)


def test_what_changed_since_the_pin(repo):
    repo.commit({**APP, "src/other.py": "", "packets/A01.md": native(body="Update `src/app.py` and `src/other.py`.")})
    repo.run("assess", "--pin", "packets")
    repo.write({"src/other.py": None})

    async def script(user):
        assert "stale" in user.line("▶recut")
        screen = await user.press("d")
        assert "Pinned as ready" in screen and "new  ✗ blocks path-exists" in screen
        assert "changed whether `src/other.py` exists" in screen

    async def after_an_edit(user):
        assert "edited" in user.line("▶ready")
        screen = await user.press("d")
        assert "-Update `src/app.py` and `src/other.py`." in screen and "+Update `src/app.py`." in screen

    drive(repo, script)
    repo.write({"packets/A01.md": native()})
    drive(repo, after_an_edit)


def test_an_unused_waiver_is_reported(repo):
    repo.commit({**APP, "packets/A01.md": native(body=FALSE_BODY)})
    repo.run("waive", "packets/A01.md", "path-exists", "--reason", "soon")
    repo.write({"packets/A01.md": native()})

    async def script(user):
        assert "[1 unused waiver]" in user.line("▶ready")
        assert "unused waiver: path-exists on src/ap.py (soon)" in user.screen

    drive(repo, script)


def test_failed_attempts_stand_side_by_side(repo):
    repo.commit({**APP, "packets/A01.md": native()})
    repo.run("assess", "--pin", "packets")
    repo.run("queue", "add", "packets")
    for word in ("1.25s", "3.50s"):
        lease = repo.run("queue", "next", "--format", "json").json["lease"]
        repo.write({"out.txt": f"[b]ran in {word}\nKeyError: 'datum'\n"})
        repo.run("queue", "fail", lease, "--output", "out.txt")

    async def script(user):
        assert "▶recut A01 2/3" in await user.press("2")
        assert "≠[b]ran in 3.50s" in user.line("≠[b]ran in 1.25s")
        assert user.line(" KeyError: 'datum'  ").count("KeyError") == 2
        assert "the same" in user.line("Failure 1/2")

    drive(repo, script)


def test_looking_writes_nothing(repo):
    repo.commit({**APP, **THREE})

    async def script(user):
        assert "The queue is empty" in await user.press("n", "r", "2")

    drive(repo, script)
    assert not repo.git("status", "--porcelain") and not (repo.root / ".git/predispatch/queue.db").exists()


def test_a_packet_s_text_stays_text(repo):
    odd = "[red]x[/] [/b] \x1b[2J"
    body = f"Update `lib/gone.rb` {odd}\n\n潮汐{'の記録' * 30}\t😀"
    repo.commit({**APP, "packets/[b]A.md": native(body=body).replace("Raise the limit", "[/i] \\u001b]0;t")})

    async def script(user):
        assert "[red]x[/] [/b] \\x1b[2J" in user.screen and "[/i] \\x1b]0;t" in user.screen
        assert "packets/[b]A.md" in user.screen and user.screen.count("の") == 30
        await user.press("w")
        assert "waiver: [/x]" in await user.type("[/x]")
        await user.press("slash")
        assert 'matching "[/b]"' in await user.type("[/b]")
        assert "\x1b" not in await user.press("p", "a", "2") and "[/i]" in user.screen

    drive(repo, script, size=(130, 30))


def test_a_tracker_s_task_is_shown_as_its_worker_gets_it(repo):
    task = {"id": 1, "title": "Limits", "status": "pending", "description": "Do it.", "details": FALSE_BODY}
    repo.commit({**APP, ".taskmaster/tasks/tasks.json": json.dumps({"master": {"tasks": [task]}})})

    async def script(user):
        assert user.line(FALSE_BODY).startswith("▶✗") and '"details"' not in user.line(FALSE_BODY)[:44]

    drive(repo, script)


def test_the_last_of_a_thousand_packets_does_not_wait_for_its_turn(repo, monkeypatch):
    monkeypatch.setattr("predispatch.review.desk._SLICE_SECONDS", 0)  # so that no other's turn ever comes
    repo.commit({**APP, **{f"packets/P{n:04}.md": native(f"P{n:04}") for n in range(1000)}})

    async def script(user):
        await user.pilot.press("G", "p")
        await user.pilot.pause()
        assert "P0999" in user.line("▶ready") and "pinned" in user.line("▶ready")
        assert "998 to assess" in user.screen

    drive(repo, script, settled=False)


def test_with_no_terminal_it_prints_the_report(repo):
    repo.commit({**APP, **THREE})
    result = repo.run("review")
    assert (result.status, result.out) == (1, repo.run("assess", "packets").out)
    assert len(repo.run("review", "--format", "json").json["assessments"]) == 3


def test_a_mistyped_target_does_not_open_the_screen(repo):
    repo.commit(APP)
    with pytest.raises(Exception, match=r"nope\.md: no such file"):
        drive(repo, None, "nope.md")
