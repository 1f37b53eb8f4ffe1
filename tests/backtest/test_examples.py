"""A history made of the examples in `packets/`: each false packet is committed, and then repaired."""

import shutil
import subprocess

from tests.support.repo import ROOT

PAIRS = sorted((path, path.parents[1] / "repaired" / path.name) for path in ROOT.glob("packets/*/false/*.md"))


def project_files():
    """The examples are about this project's own files. An unpacked release has no git to list them."""
    listed = subprocess.run(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, capture_output=True)
    names = listed.stdout.decode().split("\0")[:-1]
    return [ROOT / name for name in names] or [path for path in ROOT.rglob("*") if ".venv" not in path.parts]


def test_every_repair_turns_recut_into_ready_for_the_repaired_defect(repo):
    examples = {path for pair in PAIRS for path in pair}
    for path in project_files():
        if path.is_file() and path not in examples:
            (repo.root / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, repo.root / path.relative_to(ROOT))
    places = [str(repaired.relative_to(ROOT)) for _, repaired in PAIRS]
    # A repair may be to require another example, so each is made false in turn among the repaired ones.
    repo.commit({place: repaired.read_bytes() for place, (_, repaired) in zip(places, PAIRS, strict=True)})
    start, repairs = repo.git("rev-parse", "HEAD"), []
    for place, (false, repaired) in zip(places, PAIRS, strict=True):
        repo.commit({place: false.read_bytes()}, "Cut the packet")
        repairs.append(repo.commit({place: repaired.read_bytes()}, "Repair the packet"))
    cases = repo.run("backtest", f"{start}..", "--format", "json").json["cases"]
    found = [
        (each["source"], each["before"], each["after"], any(ruling["blocking"] for ruling in each["named"]))
        for each in cases
        if each["commit"] in repairs
    ]
    assert found == [(place, "recut", "ready", True) for place in places] != []
