"""A stranger's repository runs nothing, leads nowhere else, and gives up no secret."""

import pytest

from tests.support.shop import FILES, FLAWS, HEADER, SOUND

TOKEN = "ghp_" + "a1B2" * 9
PASSWORD = "plain-old-words"
PROGRAMS = (
    "filter.any.clean filter.any.smudge filter.any.process diff.any.textconv diff.any.command diff.external "
    "core.fsmonitor core.pager core.alternateRefsCommand gpg.program"
)


def test_no_code_hook_or_filter_runs(repo, tmp_path):
    ran, script = tmp_path / "ran", tmp_path / "script"
    script.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    script.chmod(0o755)
    code = f"open({str(ran)!r}, 'w')\n"
    files = {**FILES, "shop/__init__.py": code, "conftest.py": code, "Makefile": f"X := $(shell {script})\ncheck:\n"}
    repo.commit({**files, "shop/basket.py": "x = 1\n", ".gitattributes": "* filter=any diff=any\n"})
    repo.commit({"shop/basket.py": None, "shop/bag.py": "x = 1\n", "packets/A1.md": HEADER + SOUND})
    for setting in PROGRAMS.split():
        repo.git("config", setting, script)
    for hook in ("post-index-change", "reference-transaction", "post-checkout"):
        (repo.root / ".git/hooks" / hook).symlink_to(script)
    repo.write({"packets/A1.md": HEADER + SOUND + FLAWS, "shop/cart.py": FILES["shop/cart.py"].replace("3", "4")})
    commands = "assess, assess --changed HEAD, assess packets --pin, assess --at HEAD, gate packets/A1.md, ground"
    for command in (*commands.split(", "), "ground rate_for", "queue add packets", "backtest", "fix packets"):
        assert repo.run(*command.split()).status in (0, 1), command
        assert not ran.exists(), command


@pytest.mark.parametrize("link", ["shop", "data", "Makefile", "packets/supplied", "docs", "predispatch.toml"])
def test_nothing_outside_is_read_through_a_link(repo, tmp_path, link):
    mark = "beyond_the_fence"
    files = {
        **FILES,
        "shop/tax.py": "def rate_for(country): pass\n",
        "packets/supplied/A1/a.txt": "",
        "docs/plans/a.md": "Read `x/y.py`.",
        "predispatch.toml": "",
    }
    repo.commit({**files, "packets/A1.md": HEADER + SOUND + "\nRead `../outside/tax.py:1` and `shop/../../outside`.\n"})
    outside = (repo.root / link).rename(tmp_path / "outside")
    (repo.root / link).symlink_to(outside)
    for file in [each for each in (outside, *outside.rglob("*")) if each.is_file()]:
        file.write_text(file.read_text().replace("\n", f" # {mark}\n") + f"{mark} = 1\n")
        if file != outside:
            file.with_stem(mark).write_text("Read `x/y.py`.")
    for command in ("assess packets", "assess", "ground rate_for"):
        result = repo.run(*command.split(), "--format", "json")
        assert mark not in result.out + result.err, command


def test_no_secret_reaches_a_report_or_a_pin(repo):
    plan = f"""
        # Use {TOKEN}
        `API_KEY` is `"none"` in `app/keys.py`. `DB_PASSWORD` is `"none"` in `app/keys.py`.
        `DB_PASS` is `none` in `.env`. `.env:1` says "DB_PASS=plain-old-word".
        `secrets.json` has the keys `db` and `other`. In `secrets.json`, `db` is an integer.
        In `secrets.json`, the values of `word` are `a` and `b`. `secrets.yaml` has the key `db`.
        The column `token` in `users.csv` is an integer. The column `token` in `users.csv` is unique.
        Call the existing `connect(host, port)` in `app/keys.py`. Call the existing `{TOKEN}()`.
        Modify `keys/{TOKEN}.txt`. See `compose.yaml:1`.

        Run: `python app/gone.py --token {TOKEN}`
        """
    code = f'API_KEY = "{TOKEN}"\nDB_PASSWORD = "{PASSWORD}"\ndef connect(key="{TOKEN}"): pass\n'
    secrets = {
        ".env": f"DB_PASS={PASSWORD}\n",
        "secrets.json": f'{{"db": "{PASSWORD}", "users": [{{"word": "{PASSWORD}"}}]}}',
        "compose.yaml": f"password: {PASSWORD}\n",
        "secrets.yaml": f"db: {PASSWORD}: x\n",
    }
    repo.commit({**secrets, "app/keys.py": code, "users.csv": f"id,token\n1,{TOKEN}\n2,{TOKEN}\n", "plan.md": plan})
    results = [repo.run("assess", "plan.md", "--pin", "--format", each) for each in ("json", "text", "sarif")]
    (pin,) = (repo.root / ".predispatch/assessments").iterdir()
    assert all(each.status == 1 for each in results)
    lines = "\n".join([pin.read_text(), *(each.out for each in results)]).splitlines()
    assert not [line for line in lines if TOKEN[:20] in line or PASSWORD in line]


@pytest.mark.parametrize("command", ["assess", "cut"])
@pytest.mark.parametrize("target", ["plan.md", "notes/plan.md", "notes"])
def test_a_target_that_is_a_link_out_is_read_only_by_its_own_name(repo, tmp_path, command, target):
    (outside := tmp_path / "notes").mkdir()
    (outside / "plan.md").write_text("# Beyond\n\nModify `shop/cart.py`.\n")
    (repo.root / "plan.md").symlink_to(outside / "plan.md")
    (repo.root / "notes").symlink_to(outside)
    repo.commit(FILES)
    result = repo.run(command, target)
    assert result.status == 2 and "leads out of the repository" in result.err and "Beyond" not in result.out
    assert repo.run("assess", "../notes/plan.md").status == 0
