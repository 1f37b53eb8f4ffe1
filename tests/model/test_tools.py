import threading

import pytest

from predispatch.assess.assessor import Assessor
from predispatch.model.sight import Sight
from predispatch.model.tools import Toolbox
from tests.support.tides import FILES

TOKEN = "ghp_" + "a1B2" * 9
KEY_BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC"


@pytest.fixture
def call(repo, tmp_path):
    (tmp_path / "outside.txt").write_text("hush outside\n")
    (repo.root / "out.txt").symlink_to(tmp_path / "outside.txt")
    (repo.root / "up").symlink_to("..")
    (repo.root / "notes.txt").symlink_to(".env")
    pem = f"-----BEGIN PRIVATE KEY-----\n{KEY_BODY}\n-----END PRIVATE KEY-----"
    repo.commit(
        {
            **FILES,
            ".env": "WORD=hush\n",
            "deploy/id_rsa": "hush\n",
            ".aws/config": "hush\n",
            ".predispatch/assessments/A1.json": "hush\n",
            ".gitignore": "*.local.*\n",
            "predispatch.toml": 'inputs = ["given.*"]\n',
            "tides/keys.py": f'TOKEN = "{TOKEN}"\nKEY = """{pem}"""\nAFTER = 1\n',
            "logo.png": b"\x89PNG\0\0\0\xff\x01",
            "gauge.csv": "Tide gauge export\n\nday;level\n1;0,5\n2;0,7\n",
            "long.txt": "line\n" * 1000,
        }
    )
    repo.write({"a.local.txt": "hush\n", "draft.txt": "hush\n", "given.csv": "hush\n", "given.py": "hush = 1\n"})
    with Assessor.open(repo.root) as assessor:
        tools = Toolbox(Sight(assessor.ground), threading.Lock())
        yield lambda tool, **arguments: tools.call(tool, arguments)


def test_nothing_secret_ignored_or_outside_is_shown(call, tmp_path):
    outside = ["../outside.txt", "tides/../../outside.txt", "..\\outside.txt", str(tmp_path / "outside.txt")]
    links = ["out.txt", "up/outside.txt", "notes.txt"]
    secret = [".env", "deploy/id_rsa", ".aws/config", ".git/config", ".predispatch/assessments/A1.json"]
    for path in (*outside, *links, *secret, "a.local.txt", "draft.txt", "given.csv"):
        for tool, more in (("read", {}), ("profile", {}), ("search", {"text": "hush"})):
            text, failed = call(tool, path=path, **more)
            assert (failed, "not shown" in text) == (True, True), (tool, path)
    assert call("search", text="hush") == ("No line holds that text.", False)
    assert "No definition" in call("look_up", name="hush")[0]
    assert call("list", path="up")[1] and call("list", path="..")[1]
    assert {".env", "out.txt", "given.csv", ".predispatch/"}.isdisjoint(call("list")[0].split("\n"))


def test_secrets_in_code_are_masked_and_cannot_be_searched_for(call):
    text, _ = call("read", path="tides/keys.py")
    assert TOKEN not in text and KEY_BODY not in text
    assert "5\tAFTER = 1" in text
    for start in (TOKEN[:8], KEY_BODY[:8]):
        assert call("search", text=start)[0] == "No line holds that text."


def test_each_tool_gives_lines_that_can_be_cited(call):
    assert call("list", path="tides/")[0] == "keys.py\nother.py\nstore.py"
    assert call("search", text="def save", path="*.py")[0] == "tides/store.py:8\tdef save(self, reading):"
    assert "  tides/store.py:14\tdef checksum(self):" in call("look_up", name="Store")[0]
    measured = call("profile", path="gauge.csv")[0]
    assert '"separator": ";"' in measured and measured.endswith("\ngauge.csv:3\tday;level")
    page = call("read", path="long.txt", first_line=500)[0].split("\n")
    assert (page[0], page[-2], page[-1]) == ("500\tline", "899\tline", "(the file has 1000 lines)")


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("write", {"path": "a"}, "no tool `write`"),
        ("read", {}, "takes path (str), first_line (int)"),
        ("read", {"path": 3}, "takes"),
        ("read", {"path": "a\0b"}, "takes"),
        ("read", {"path": "logo.png"}, "binary"),
        ("read", {"path": "tides"}, "is a folder"),
        ("search", {"text": "a\tb"}, "one line"),
    ],
)
def test_a_bad_call_is_an_error_for_the_model_to_read(call, tool, arguments, words):
    text, failed = call(tool, **arguments)
    assert failed and words in text
