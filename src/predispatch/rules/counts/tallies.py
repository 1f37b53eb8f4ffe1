"""Counting the tests that source text defines."""

import re

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.view import Ground
from predispatch.resolve.sources import facts_of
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


def tally_tests(ground: Ground, path: str, planted: str | None = None) -> Tally | None:
    """None for a language whose tests we do not know."""
    language, text = language_of(path), ground.text(path) if planted is None else planted
    if language == "python":
        facts = facts_of(ground, path) if planted is None else file_facts(text, "python")
        found = (each for _, each in facts.walk() if each.sort is Sort.FUNCTION)
        lines = [each.line for each in found if each.name.startswith("test") and "fixture" not in str(each.decorators)]
    elif language in _DEFINITIONS:
        lines = [at for at, line in enumerate(text.split("\n"), 1) if _DEFINITIONS[language].match(line)]
    else:
        return None
    return Tally(tuple(lines), _MULTIPLIES.search(text) is not None)
