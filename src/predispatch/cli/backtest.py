"""`predispatch backtest`"""

import json
from pathlib import Path
from typing import Any

import click

from predispatch.assess.assessor import Options
from predispatch.backtest.labelled import score_manifest
from predispatch.backtest.manifest import read_manifest
from predispatch.backtest.past import Past
from predispatch.backtest.replay import replay_history
from predispatch.backtest.saved import read_saved, regressions, replay_json, results_json
from predispatch.cli.common import format_option, print_json, print_text, repo_option
from predispatch.cli.options import model_options, strict_option, unit_option
from predispatch.core.files import write_atomically
from predispatch.report.backtest import regression_lines, replay_lines, results_lines, show_progress
from predispatch.report.model import model_json, model_lines
from predispatch.report.styled import print_lines

_PATH = click.Path(path_type=Path)


@click.command("backtest")
@click.argument("revisions", required=False, metavar="[REV | A..B]")
@repo_option
@click.option("--manifest", type=_PATH, metavar="FILE", help="Score these labelled plans instead of history.")
@click.option("--repos", type=_PATH, metavar="DIR", help="The folder of clones that the manifest points into.")
@click.option("--save", type=_PATH, metavar="FILE", help="Save the run, for --compare.")
@click.option("--compare", type=_PATH, metavar="FILE", help="Fail if anything is worse than in this saved run.")
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="How many processes. Default: one a core.")
@strict_option
@unit_option
@model_options
@click.option("-v", "--verbose", is_flag=True, help="List everything.")
@format_option()
def command(
    revisions: str | None,
    repo: str,
    manifest: Path | None,
    repos: Path | None,
    save: Path | None,
    compare: Path | None,
    jobs: int | None,
    verbose: bool,
    output: str,
    **options: Any,
) -> None:
    """Replay history, or a labelled set, to see what would have been caught.

    It finds the commits that repaired a packet, and assesses the versions before and after against the same tree.
    """
    if bool(manifest) != bool(repos) or (manifest and revisions):
        raise click.UsageError("--manifest and --repos go together, and take no revision.")
    saved = read_saved(compare, "manifest" if manifest else "history") if compare else None
    past = Past(Options(**options))
    how: dict[str, Any] = {"past": past, "processes": jobs, "progress": show_progress}
    if manifest and repos:
        results = score_manifest(read_manifest(manifest), repos, **how)
        run, lines = results_json(results), [*results_lines(results, verbose=verbose)]
    else:
        replay = replay_history(repo, revisions or "HEAD", **how)
        run, lines = replay_json(replay), [*replay_lines(replay, verbose=verbose)]
    if past.options.wants_model:
        run["usage"] = model_json(past.spent, {})["usage"]
        lines += model_lines(past.spent, {})
    worse = regressions(saved, run) if saved else []
    for problem in (*run.get("warnings", ()), *run["errors"]):
        print_text(f"{'error' if manifest else 'warning'}: {problem}", err=True)
    if output == "json":
        print_json({**run, "regressions": worse})
    else:
        print_lines([*lines, *(regression_lines(worse) if saved else ())])
    # A worse run must not replace the one that it is held to.
    if save and not (worse and compare and save.resolve() == compare.resolve()):
        write_atomically(save, json.dumps(run, indent=1).encode() + b"\n")
    raise SystemExit(1 if worse else 2 if manifest and run["errors"] else 0)
