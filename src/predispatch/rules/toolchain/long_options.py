"""The long options that a command gives to a program."""

from collections.abc import Sequence
from itertools import takewhile

from predispatch.core.patterns import lazy

OPTION = lazy(r"--[a-z][a-z\d-]++")


def long_options(given: Sequence[str], free: Sequence[str]) -> list[str]:
    """`free` are those that an option parser adds by itself."""
    names = (each.partition("=")[0] for each in takewhile(lambda each: each != "--", given))
    return [each for each in names if OPTION.fullmatch(each) and each not in free]
