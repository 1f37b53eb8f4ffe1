"""Rules on commands, dependencies, counts and the linter."""

from predispatch.rules.toolchain import (
    check_can_fail,
    command_file,
    command_folder,
    command_output,
    command_program,
    command_target,
    command_test,
    count,
    count_agrees,
    dependency,
    planted_lint,
)

RULES = (
    command_folder.RULE,
    command_file.RULE,
    command_test.RULE,
    command_target.RULE,
    command_program.RULE,
    check_can_fail.RULE,
    dependency.RULE,
    count.RULE,
    count_agrees.RULE,
    planted_lint.RULE,
    command_output.RULE,
)
