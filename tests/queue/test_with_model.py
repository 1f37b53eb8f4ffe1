from tests.support import tides
from tests.support.messages_api import calls, error, says, serving
from tests.support.queues import states, take


def test_a_models_ruling_stands_until_its_footprint_moves_and_is_then_redone(repo, monkeypatch):
    holds = says(tides.reply(tides.answer("held")))
    with serving(monkeypatch) as api:
        repo.commit(
            {**tides.FILES, "packets/A1.md": tides.packet(), "predispatch.toml": "[gate]\nrequire_model = true"}
        )
        api.script = [calls(("read", {"path": "tides/store.py"})), holds]
        repo.run("assess", "--pin", "--model", "packets")
        repo.commit({"unrelated.txt": "x"})
        assert (repo.run("queue", "add", "--model", "packets").status, len(api.requests)) == (0, 2)
        repo.commit({"tides/store.py": tides.STORE + "# changed\n"})
        assert (take(repo), states(repo)) == (None, {"A1": "stale"})
        api.script = [error(401)]
        assert (repo.run("queue", "next", "--model").status, states(repo)) == (3, {"A1": "stale"})
        api.script = [holds]
        assert (take(repo, "--model")["id"], len(api.requests)) == ("A1", 4)
