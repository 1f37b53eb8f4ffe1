"""`predispatch init`"""

import shutil
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from predispatch.cli.common import format_option, print_json, print_text, repo_option
from predispatch.core.errors import InputError
from predispatch.core.text import counted

if TYPE_CHECKING:
    from predispatch.integrations.setup import Step

_LISTED = 10


@click.command("init")
@repo_option
@click.option("--claude-code/--no-claude-code", default=None, help="Add the plan-mode hook to .claude/settings.json.")
@click.option("--mcp/--no-mcp", default=None, help="Add the MCP server to .mcp.json.")
@click.option("--pre-commit/--no-pre-commit", default=None, help="Add the hook to .pre-commit-config.yaml.")
@click.option("--github", metavar="OWNER/REPO@REF", help="Write a workflow that uses the action from there.")
@click.option("-y", "--yes", is_flag=True, help="Add both hooks and the MCP server without asking.")
@click.option("--dry-run", is_flag=True, help="Say what would be written, and write nothing.")
@format_option()
def command(repo: str, github: str | None, yes: bool, dry_run: bool, output: str, **answers: bool | None) -> None:
    """Find the repository's plans, write minimal settings, and offer the hooks.

    What is in an existing file is kept. Without a terminal it asks nothing, and adds only what the options name.
    """
    from predispatch.assess.assessor import Assessor
    from predispatch.integrations import setup

    with Assessor.open(repo) as assessor:
        root = assessor.repository.root
        if root is None:
            raise InputError("a bare repository has no work tree to write settings to")
        plans, others = setup.survey(assessor)
        taken = [setup.settings_offer(assessor, others)]
    if output == "text":
        _print_plans(plans, others, is_set_up=bool(assessor.settings.text))
    asks = output == "text" and not yes and sys.stdin.isatty() and sys.stdout.isatty()
    declined = []
    for offer in setup.OFFERS:
        answer, there = answers[offer.name.replace("-", "_")], setup.take(root, offer, write=False).outcome == "kept"
        if answer is None:
            answer = yes or there or (asks and click.confirm(f"{offer.question} ({offer.path})", default=True))
        taken += [offer] if answer else []
        declined += [] if answer or there else [offer.name]
    if asks and github is None:
        question = "To check pull requests on GitHub, name the action as OWNER/REPO@REF (Enter skips)"
        github = click.prompt(question, default="", show_default=False).strip()
    taken += [setup.workflow_offer(github)] if github else []
    steps = [setup.take(root, offer, write=not dry_run) for offer in taken]
    if output == "json":
        files = [asdict(each) for each in steps]
        print_json({"plans": sorted(plans + others), "files": files, "offered": declined, "dry_run": dry_run})
    else:
        _print_steps(steps, declined, dry_run)
    raise SystemExit(2 if any(each.outcome == "failed" for each in steps) else 0)


def _print_plans(plans: list[str], others: list[str], *, is_set_up: bool) -> None:
    found = sorted(plans + others)
    print_text(f"Found {counted(len(found), 'plan')}{':' if found else '. List yours in the setting `plans`.'}")
    for path in found[:_LISTED]:
        print_text(f"  {path}")
    if len(found) > _LISTED:
        print_text(f"  and {len(found) - _LISTED:,} more")
    if others and is_set_up:
        print_text(f"Not in a usual place, so add to the setting `plans`: {', '.join(others)}")


def _print_steps(steps: "list[Step]", declined: list[str], dry_run: bool) -> None:
    for step in steps:
        if step.outcome == "failed":
            print_text(f"error: {step.path} was left as it is: {step.reason}", err=True)
        else:
            print_text(f"{'would be ' if dry_run else ''}{step.outcome:<8} {step.path}")
    written = {each.path for each in steps[1:] if each.outcome in ("created", "updated") and not dry_run}
    if ".pre-commit-config.yaml" in written:
        print_text("Run `pre-commit install` if you have not yet.")
    if written and not shutil.which("predispatch"):
        print_text("warning: the hooks call `predispatch`, which is not on PATH.", err=True)
    if declined:
        print_text(f"To add hooks later: predispatch init {' '.join(f'--{name}' for name in declined)}")
    print_text("Next: `predispatch review`, or `predispatch assess PLAN`.")
