"""Rules on the commands that a packet runs."""

from predispatch.rules.toolchain import (
    check_can_fail,
    command_file,
    command_folder,
    command_option,
    command_own,
    command_program,
    command_target,
    command_test,
    command_usage,
)

RULES = (
    command_folder.RULE,
    command_file.RULE,
    command_test.RULE,
    command_target.RULE,
    command_option.RULE,
    command_usage.RULE,
    command_own.RULE,
    command_program.RULE,
    check_can_fail.RULE,
)
