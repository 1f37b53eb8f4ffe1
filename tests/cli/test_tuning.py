import json
import os
import subprocess
import sys
from pathlib import Path

SCRIPT = r"""
import re, sys
from predispatch.cli.tuning import tune_process
tune_process()
if sys.argv[1] == "without the parser":
    re._parser.parse = None
print(re.compile(r"(?P<name>[à-ü\w]+)=(\d++)", re.I).search("x TIDÉ=12").groupdict(), re.findall("a.", "Ab ac", re.I))
"""


def run(how, cache):
    variables = {**os.environ, "PREDISPATCH_CACHE": str(cache), "PYTHONUTF8": "1"}
    return subprocess.run([sys.executable, "-c", SCRIPT, how], env=variables, capture_output=True, encoding="utf-8")


def test_patterns_are_compiled_once_and_match_the_same_in_the_next_process(tmp_path):
    assert run("without the parser", tmp_path).returncode == 1
    assert run("as usual", tmp_path).stdout == "{'name': 'TIDÉ'} ['Ab', 'ac']\n"
    assert run("without the parser", tmp_path).stdout == "{'name': 'TIDÉ'} ['Ab', 'ac']\n"


def test_damaged_patterns_are_compiled_again(tmp_path):
    first = run("as usual", tmp_path).stdout
    (entry,) = (each for each in tmp_path.rglob("*") if each.is_file())
    entry.write_bytes(entry.read_bytes()[:-9] + b"\xff" * 9)
    assert run("as usual", tmp_path).stdout == first != ""


BUILT_SCRIPT = r"""
import re, sys
from pathlib import Path
from predispatch.core.kept_code import KeptCode
from predispatch.packet import markdown
KeptCode(re._compiler, Path(sys.argv[1]))
if sys.argv[2] == "without the parser":
    re._parser.parse = None
patterns = [each for each in vars(markdown).values() if type(each).__name__ == "_Deferred"]
print([each.findall("## Tide\n- [x] `a`\n```py\n") for each in patterns])
"""


def run_built(built, how):
    command = [sys.executable, "-c", BUILT_SCRIPT, built, how]
    return subprocess.run(command, env={**os.environ, "PREDISPATCH_CACHE": "off"}, capture_output=True, text=True)


def test_a_build_compiles_the_patterns_and_they_are_used_only_while_whole_and_for_this_python(tmp_path):
    built = tmp_path / "kept_code.bin"
    expected = run_built(built, "as usual").stdout
    assert "Tide" in expected or "```" in expected
    subprocess.run([sys.executable, Path(__file__).parents[2] / "scripts/precompile", built], check=True)
    assert run_built(built, "without the parser").stdout == expected
    whole = built.read_bytes()
    for spoilt in (whole[:-9] + b"\xff" * 9, whole.replace(b"%d" % sys.hexversion, b"1", 1), b""):
        built.write_bytes(spoilt)
        assert run_built(built, "without the parser").returncode == 1
        assert run_built(built, "as usual").stdout == expected


def test_assess_leaves_with_its_status_all_its_output_and_its_patterns_kept(repo, tmp_path):
    repo.commit({"tide.py": "", "plan.md": "- Modify: `tide.py`\n- Modify: `gone.py`\n"})
    variables = {**os.environ, "PREDISPATCH_CACHE": str(tmp_path / "cache"), "PYTHONUNBUFFERED": ""}
    command = [sys.executable, "-m", "predispatch", "assess", "--format", "json", "plan.md"]
    result = subprocess.run(command, cwd=repo.root, env=variables, capture_output=True, text=True)
    assert (result.returncode, json.loads(result.stdout)["assessments"][0]["verdict"]) == (1, "recut")
    script = "from predispatch.core.cache import recall; assert recall(('code',))"
    subprocess.run([sys.executable, "-c", script], env=variables, check=True)


CLASS_SCRIPT = r"""
import builtins, dataclasses, sys
from predispatch.cli.tuning import tune_process
from predispatch.core.records import frozen
tune_process()
if sys.argv[1] == "without the compiler":
    builtins.compile = None
for make, default in ((frozen, 1), (dataclasses.dataclass, 2), (dataclasses.dataclass, 3)):
    print(make(type("Tide", (), {"__annotations__": {"height": int}, "height": default, "__doc__": "."}))())
"""


def test_the_methods_of_dataclasses_are_compiled_once_and_each_class_keeps_its_defaults(tmp_path):
    def run_classes(how):
        command, variables = (
            [sys.executable, "-c", CLASS_SCRIPT, how],
            {**os.environ, "PREDISPATCH_CACHE": str(tmp_path)},
        )
        return subprocess.run(command, env=variables, capture_output=True, text=True).stdout.split()

    assert run_classes("without the compiler") == []
    expected = ["Tide(height=1)", "Tide(height=2)", "Tide(height=3)"]
    assert run_classes("as usual") == run_classes("without the compiler") == expected


def test_a_path_with_an_accent_is_found_in_any_locale(repo):
    repo.commit({"src/café.py": "x = 1\n", "plan.md": "# Plan\n\nModify `src/café.py`.\n"})
    variables = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "predispatch", "assess", "plan.md", "--format", "json"]
    done = subprocess.run(command, cwd=repo.root, env=variables, capture_output=True)
    assert [each["status"] for each in json.loads(done.stdout)["assessments"][0]["rulings"]] == ["held"]


def test_a_rule_that_is_switched_off_does_not_have_every_run_import_the_rest(repo):
    repo.commit({"predispatch.toml": 'disable = ["boundary-overlap"]', "plan.md": "Modify `predispatch.toml`."})
    command = [sys.executable, "-v", "-m", "predispatch", "assess", "plan.md", "--pin"]
    logs = [subprocess.run(command, cwd=repo.root, capture_output=True, text=True).stderr for _ in range(2)]
    assert "predispatch.rules.paths" in logs[1] and "predispatch.rules.sql" not in logs[1]
