import hashlib

import pytest

from predispatch.core.errors import InputError
from predispatch.core.limits import SUPPLIED_BYTES
from tests.support.packets import native
from tests.support.plans import read, shelf_of

# Every key that the frozer/factory harness reads.
FACTORY = """\
+++
id = "B09a"
slug = "gauge-loader"
goal = "Load the readings"
tier = "basic"
reviewer = "standard"
gate = "human"
surface = "api"
needs_db = true
extra_pytest_marker = "db"
max_attempts = 2
requires = ["B01"]
spec_path = "features/tides.md"
spec_commit = "4f2a9c1"
forbidden_paths = ["tides/store.py"]
deletable_paths = []

[[invariants]]
id = "keeps-datum"
assert = "Every reading has a datum"
critical = false
+++
## Files you may CREATE
- none. All that it needs is there.
- [x] a ticked box
"""


def test_a_factory_packet_loads_unchanged_and_its_hash_is_the_files():
    plan = shelf_of({"tasks/B09a-gauge-loader.md": FACTORY}).plan("tasks/B09a-gauge-loader.md")
    (packet,) = plan.packets
    assert (packet.key, packet.tier, packet.gate, packet.max_attempts) == ("B09a", "basic", "human", 2)
    assert (packet.needs, packet.forbidden_paths, plan.warnings) == (("B01",), ("tides/store.py",), ())
    assert [(each.id, each.line, each.critical) for each in packet.invariants] == [("keeps-datum", 20, False)]
    assert packet.extra == {"surface": "api", "needs_db": True, "extra_pytest_marker": "db"}
    assert packet.sha256 == hashlib.sha256(FACTORY.encode()).hexdigest()


def test_yaml_values_stay_as_they_were_typed():
    packet = read("p.md", "---\nid: 010\ngoal: Go\nspec_commit: 1234e56\nrequires: 007\n---\nBody\n")["010"]
    assert (packet.spec_commit, packet.needs) == ("1234e56", ("007",))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('+++\nid = "A"\ngoal = "Go\n+++\n', 3, "invalid TOML"),
        ('+++\nid = "A"\ngoal = "Go"\n', 1, "no closing"),
        ('+++\nid = "A"\n+++\n', 1, "`goal` is missing"),
        (native(header='tier = "huge"\n'), 4, "`tier`"),
        (native(header="max_attempts = 0\n"), 4, "`max_attempts`"),
        (native("../x"), 2, "`id` may hold only"),
        (native(header='[[invariants]]\nassert = "a"\n[[invariants]]\nid = "b"\n'), 6, "assert` is missing"),
        ("---\nid: A\ngoal: Go: now\n---\n", 3, "invalid YAML"),
    ],
)
def test_bad_front_matter_names_the_file_and_the_line(text, line, message):
    with pytest.raises(InputError) as caught:
        read("packets/A.md", text)
    assert str(caught.value).startswith(f"packets/A.md:{line}: ")
    assert message in caught.value.message


def test_a_near_miss_key_is_kept_with_a_warning():
    plan = shelf_of({"p.md": native(header='require = ["A"]\n')}).plan("p.md")
    assert plan.warnings == ("p.md:4: unknown key `require`. Did you mean `requires`?",)


def test_supplied_files_belong_to_their_packet():
    others = {"packets/supplied/A01/tests/t.py": b"x", "packets/supplied/A02/u.py": b"y"}
    assert read("packets/A01.md", native(), **others)["A01"].supplied == {"tests/t.py": b"x"}


@pytest.mark.parametrize(
    "text", ['+++\ntitle = "Post"\n+++\nHi\n', "---\ntitle: Post\n---\nHi\n", "---\n\nHi\n\n---\n"]
)
def test_another_tools_front_matter_is_not_a_broken_packet(text):
    assert read("post.md", text)["post"].format == "markdown"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\0\0\0\x01", "binary"),
        (b"x\n" * 100_001, "100,000 lines"),
        (b"x" * (16 * 2**20 + 1), "16 MiB"),
        (b"## Task 1\n" * 10_001, "10,000 tasks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(data, message):
    with pytest.raises(InputError, match=message):
        read("plan.md", data)


def test_planted_files_have_a_limit_on_their_sum():
    half = b"x" * (SUPPLIED_BYTES // 2)
    files = {"packets/A01.md": native(), "packets/supplied/A01/a.csv": half, "packets/supplied/A01/b.csv": half}
    assert list(shelf_of(files).plan("packets/A01.md").packets[0].supplied) == ["a.csv", "b.csv"]
    with pytest.raises(InputError, match="packets/supplied/A01/ come to more than 64 MiB"):
        shelf_of({**files, "packets/supplied/A01/c.csv": b"x"}).plan("packets/A01.md")
