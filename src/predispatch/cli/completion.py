"""`predispatch completion`, and what the shell is offered for paths and tasks."""

from contextlib import suppress

import click
from click.shell_completion import CompletionItem, get_completion_class

from predispatch.cli.common import format_option, print_json
from predispatch.core.errors import PredispatchError

VARIABLE = "_PREDISPATCH_COMPLETE"


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@format_option()
@click.pass_context
def command(ctx: click.Context, shell: str, output: str) -> None:
    """Print the script that gives a shell completion.

    In ~/.bashrc: eval "$(predispatch completion bash)"
    """
    completer = get_completion_class(shell)
    assert completer is not None
    script = completer(ctx.find_root().command, {}, "predispatch", VARIABLE).source()
    if output == "json":
        print_json({"shell": shell, "script": script})
    else:
        click.echo(script)


def complete_paths(command: click.Command) -> None:
    """Click offers nothing for a plain string, and targets cannot be typed as paths: they take `#ID` and `REV:`."""
    for parameter in command.params:
        spelled = f"{parameter.metavar or parameter.name}".upper()
        if parameter.type is not click.STRING:
            continue
        if "DIR" in spelled:
            parameter.type = click.Path(file_okay=False)
        elif any(word in spelled for word in ("TARGET", "FILE", "PATH", "SPEC", "TRANSCRIPT")):
            parameter.type = _Target()
    for each in command.commands.values() if isinstance(command, click.Group) else ():
        complete_paths(each)


class _Target(click.Path):
    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        name, mark, typed = incomplete.rpartition("#")
        if not mark or name == "-":
            return [CompletionItem(incomplete, type="file")]
        from predispatch.assess.assessor import Assessor

        with suppress(PredispatchError), Assessor.open(ctx.params.get("repo") or ".") as assessor:
            ids = (each.packet.id for each in assessor.targets.select([name]).chosen)
            return [CompletionItem(f"{name}#{each}") for each in ids if each.startswith(typed) and each.isprintable()]
        return []
