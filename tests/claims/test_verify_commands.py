import subprocess

import pytest

from predispatch.assess.api import select_all
from predispatch.assess.assessor import Assessor
from predispatch.claims.commands.verify import verify_commands

FILES = {"web/package.json": "{}", "web/src/a.test.ts": "", "api/a.txt": "tide"}


def commands(repo, plan):
    repo.commit({**FILES, "plan.md": plan.encode()})
    with Assessor.open(repo.root) as assessor:
        chosen = select_all(assessor, [repo.root / "plan.md"])[0]
        return verify_commands(assessor.pipeline(chosen.shelf).series.reading(chosen.packet))


def block(text):
    return f"## Verify\n```bash\n{text}\n```"


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("Run: `pytest a.py`\nExpected: FAIL\n\nRun: `pytest b.py`\nExpected: PASS", ["pytest b.py"]),
        ("**Step 2: Run the test to see it fail**\n\nRun: `pytest a.py`", []),
        ("## Verify\n`./check --all`", ["./check --all"]),
        ("We use `pytest` here. Do not run `make test`.", []),
        ("## Manual verification\n```bash\nnpm test\n```", []),
        (block("npm run dev\ncurl localhost:3000\ngit commit -m a\nnpm install\nruff format ."), []),
        (block("pytest && git commit -am done"), ["pytest"]),
        (block("cd ../other && make test"), []),
        (block("cd /opt/app\nmake test"), []),
        (block("cat ~/.config/app.toml | grep a"), []),
        (block("cd /Users/kim/src/project && make test"), ["make test"]),
        (block("cd /Users/kim/src/project/web && npm test"), ["cd web && npm test"]),
        (block("cd web\nexport CI=1\nnpm test"), ["export CI=1 && cd web && npm test"]),
        (block("npx vitest run src/a.test.ts"), ["cd web && npx vitest run src/a.test.ts"]),
        (block("pytest 2>&1 | tail -5\nmake lint || true"), ["pytest 2>&1"]),
        (block("grep -r old api  # Expected: no matches\npytest <file>"), []),
        (block("./serve.sh &\n./check.sh"), []),
        ("<verify>\n<automated>cd api &amp;&amp; test -f a.txt</automated>\n</verify>", ["cd api && test -f a.txt"]),
    ],
)
def test_the_commands_that_should_pass_at_the_end(repo, plan, expected):
    assert commands(repo, plan) == expected


def test_each_command_runs_alone_from_the_root(repo):
    script = 'python3 -c "\nfor a in [1]:\n\n    assert a\n"'
    found = commands(repo, block("cd web\ncd ../api\nW=tide\ngrep -q $W a.txt") + f"\n<automated>{script}</automated>")
    assert [subprocess.run(["bash", "-c", each], cwd=repo.root).returncode for each in found] == [0, 0]
