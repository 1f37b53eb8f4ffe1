"""Code that shows the project's own interface in use: in a document that a task writes, or as an example."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from predispatch.claims import cues
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain_text
from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.syntax.languages import fence_dialect

_FENCE = lazy(r" {0,12}+(?:\\?`){3,8}+(\w*+)\s*+")
_USAGE = lazy(r"\b(?:examples?|usage|sample)\b")
_NOT_TO_FOLLOW = lazy(r"\b(?:bad|wrong|don't|avoid|instead|anti|pseudo|before|old|legacy|deprecated|previous)|❌")


def illustrations(reading: Reading) -> Iterator[Snippet]:
    """None of it goes in a file of code, so only its own imports say what its names mean."""
    for snippet in reading.snippets:
        if snippet.role is Role.NEW and snippet.language in ("markdown", "md", "mdx"):
            yield from (each for each in _inside(snippet) if _is_to_follow(each))
        elif snippet.role is Role.EXAMPLE and fence_dialect(snippet.language) and _is_to_follow(snippet):
            lead = plain_text(snippet.lead[-400:])
            if _USAGE.search(lead) and not cues.elsewhere(lead):
                yield replace(snippet, role=Role.NEW, path=None)


def _is_to_follow(snippet: Snippet) -> bool:
    remarks = (each for each in snippet.text.split("\n") if each.lstrip().startswith(("#", "//")))
    return not any(_NOT_TO_FOLLOW.search(each.lower()) for each in (snippet.lead[-200:], *remarks))


def _inside(document: Snippet) -> Iterator[Snippet]:
    lines = document.text.split("\n")
    fences = [(at, found[1].lower()) for at, line in enumerate(lines) if (found := _FENCE.fullmatch(line))]
    for (start, language), (end, other) in pairwise(fences):
        if fence_dialect(language) and not other:
            lead = next((each for each in reversed(lines[max(start - 3, 0) : start]) if each.strip()), "")
            text = textwrap.dedent("\n".join(lines[start + 1 : end]))
            yield Snippet(text, language, document.source, document.line + start + 1, lead=lead)
