"""`predispatch ground`"""

import os
import re
from pathlib import Path

import click

from predispatch.assess.assessor import Assessor, Options
from predispatch.cli.common import format_option, print_json, repo_option
from predispatch.cli.options import at_option
from predispatch.ground.tree import Kind
from predispatch.ground.view import open_ground
from predispatch.report.ground import fact_lines
from predispatch.report.styled import print_lines
from predispatch.resolve.describe import describe


@click.command("ground")
@click.argument("target", default="", metavar="[PATH or NAME]")
@repo_option
@at_option
@format_option()
def command(target: str, repo: str, at: str | None, output: str) -> None:
    """Print the measured facts about the repository, a file, a folder, a definition or a SQL table."""
    with Assessor.open(repo, Options(at=at)) as assessor:
        ground, path = assessor.ground, _from_root(target, assessor.repository.root)
        untracked = ground.kind(path) is Kind.UNTRACKED
        if untracked:  # measure it all the same, and say that no worker will see it
            ground = open_ground(assessor.repository, at, ("/" + re.sub(r"([*?\[\\])", r"\\\1", path),))
        facts = describe(ground, path) | ({"in_checkout": False} if untracked else {})
    if output == "json":
        print_json({"schema": 1, **facts})
    else:
        print_lines(fact_lines(facts))
    raise SystemExit(1 if facts["kind"] == "unreadable" else 0)


def _from_root(target: str, root: Path | None) -> str:
    """A path that exists from the current folder means that one. Anything else is taken from the root."""
    if not (target and root and os.path.lexists(target)):
        return target
    file = Path(os.path.abspath(target))
    file = file.parent.resolve() / file.name
    return file.relative_to(root).as_posix() if file.is_relative_to(root) else target
