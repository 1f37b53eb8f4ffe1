"""Counting the tests that source text defines."""

import re

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of
from predispatch.syntax.parse import file_facts

_DEFINITIONS = {
    "typescript": lazy(r"\s*+(?:it|test)(?:\.(?:only|skip|concurrent|todo|fails|each|skipIf|runIf))*+\s*+[(`]"),
    "go": lazy(r"func Test(?!Main\b)[^a-z]"),
    "rust": lazy(r"\s*+#\[(?:\w+::)?(?:rs)?test\b"),
}
# Signs that a runner will report more tests than are defined.
_MULTIPLIES = lazy(
    r"parametrize|params=|parameterized|\.each\b|\bt\.Run\(|rstest|test_case|\.forEach\(|^\s{0,4}for \(", re.M
)


@frozen
class Tally:
    lines: tuple[int, ...]  # of each definition
    multiplied: bool


def tally_tests(text: str, path: str) -> Tally | None:
    """None for a language whose tests we do not know."""
    language = language_of(path)
    if language == "python":
        found = (each for _, each in file_facts(text, "python").walk() if each.sort is Sort.FUNCTION)
        lines = [each.line for each in found if each.name.startswith("test") and "fixture" not in str(each.decorators)]
    elif language in _DEFINITIONS:
        lines = [at for at, line in enumerate(text.split("\n"), 1) if _DEFINITIONS[language].match(line)]
    else:
        return None
    return Tally(tuple(lines), _MULTIPLIES.search(text) is not None)
