"""A missing file whose folder has one of nearly the same name, which the plan never speaks of."""

import posixpath
import re

from predispatch.claims import cues
from predispatch.claims.file_names import extension, is_source
from predispatch.claims.mentions import Mention
from predispatch.core.patterns import lazy
from predispatch.rules.case import Case

_WORD = lazy(r"[A-Z]?[a-z\d]++|[A-Z]++")
_MADE = lazy(
    r"\b(?:creat\w++|new|scaffold\w*+|introduc\w++|renam\w++|convert\w*+)\b|── |🆕"
    r"|\b(?:extract|split|mov)\w*+[^.]{0,120} (?:in)?to\b",
    re.I,
)
# A header beside its source, or a stub beside its module, is a second file on purpose.
_ALIKE = ("ts", "tsx", "js", "jsx", "mjs", "mts")


def near_twin(case: Case, mentions: list[Mention]) -> str | None:
    path = mentions[0].path
    if not is_source(path) or "/" not in path:
        return None
    folder, telling = posixpath.dirname(path), _telling(path)
    beside = (f"{folder}/{each}" for each in case.tree.children(folder) if is_source(each))
    twins = [each for each in beside if each != path and _telling(each) == telling and case.before.is_file(each)]
    # A plan that names both files means two.
    if len(twins) != 1 or _is_named(case, twins[0]) or _may_be_made(case, mentions):
        return None
    return twins[0]


def _may_be_made(case: Case, mentions: list[Mention]) -> bool:
    """To extract something in a file is an edit, and to extract it into one is not."""
    name = posixpath.basename(mentions[0].path)
    lines = (line[:1000] for line in case.reading.bearings.text.split("\n") if name in line)
    labels = (label for each in mentions for label in each.labels)
    return any(cues.hedged(*each.around) for each in mentions) or any(map(_MADE.search, (*lines, *labels)))


def _telling(path: str) -> tuple[str, ...]:
    """A name without its case, its separators, its dialect, or a last word that only repeats its folder's name."""
    folder, name = posixpath.split(path)
    *words, kind = (*map(str.lower, _WORD.findall(name.rpartition(".")[0])), extension(name))
    if len(words) > 1 and posixpath.basename(folder) in (words[-1], f"{words[-1]}s") and words[-1] != "test":
        words.pop()
    return (*words, _ALIKE[0] if kind in _ALIKE else kind)


def _is_named(case: Case, path: str) -> bool:
    """A bare name that several files have may mean any of them."""
    parts = path.split("/")
    shared = len(case.tree.named(parts[-1])) > 1
    return any(case.reading.bearings.names("/".join(parts[at:])) for at in range(len(parts) - shared))
