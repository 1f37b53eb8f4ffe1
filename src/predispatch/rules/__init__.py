"""The rules. Each is one file, with one id in the code, the tests, the docs and the output."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from predispatch.core.claim import Claim
from predispatch.rules import wanted
from predispatch.rules.case import Case, Rule

# Each package that has `RULES`, in the order that they run. One with a test is imported only for a packet that passes.
_GROUPS: dict[str, Callable[[Case], bool] | None] = {
    "packets": None,
    "paths": None,
    "code": None,
    "data": wanted.data,
    "sql": wanted.sql,
    "names": None,
    "boundary": None,
    "effects": None,
    "toolchain": None,
    "dependencies": None,
    "counts": wanted.counts,
    "sandboxed": wanted.sandboxed,
}
GROUPS = tuple(_GROUPS)
# The groups that share most of their work, and so go to one process. The slowest come first, and the rest fill in.
_TOGETHER = (("code",), ("names",), ("toolchain", "dependencies"), ("effects",), ("packets", "paths", "boundary"))
LANES = (*_TOGETHER, tuple(group for group in GROUPS if not any(group in lane for lane in _TOGETHER)))


def rules_for(case: Case, group: str) -> tuple[Rule, ...]:
    """The rules of a group, if they may have something to say of a packet."""
    is_wanted = _GROUPS[group]
    return _rules_of(group) if is_wanted is None or case.stated or is_wanted(case) else ()


def all_rules() -> tuple[Rule, ...]:
    return tuple(rule for group in _GROUPS for rule in _rules_of(group))


@cache
def claim_kinds() -> tuple[type[Claim], ...]:
    """The kinds of claim that a `[[claims]]` table can state."""
    return tuple(dict.fromkeys(kind for rule in all_rules() for kind in rule.kinds))


@cache
def _rules_of(group: str) -> tuple[Rule, ...]:
    rules: tuple[Rule, ...] = import_module(f"{__name__}.{group}").RULES
    return rules
