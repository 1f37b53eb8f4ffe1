"""The rules that run something, in a sandbox, under `--run`."""

from predispatch.rules.sandboxed import command_output, planted_lint

RULES = (planted_lint.RULE, command_output.RULE)
