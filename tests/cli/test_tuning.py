import os
import subprocess
import sys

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
