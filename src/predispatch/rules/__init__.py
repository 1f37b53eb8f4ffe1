"""The rules. Each is one file, with one id in the code, the tests, the docs and the output."""

from predispatch.rules import boundary, code, data, effects, names, packets, paths, toolchain
from predispatch.rules.case import Rule

RULES: tuple[Rule, ...] = (
    *packets.RULES,
    *paths.RULES,
    *code.RULES,
    *data.RULES,
    *names.RULES,
    *boundary.RULES,
    *effects.RULES,
    *toolchain.RULES,
)

# The kinds of claim that a `[[claims]]` table can state.
KINDS = tuple(dict.fromkeys(kind for rule in RULES for kind in rule.kinds))
