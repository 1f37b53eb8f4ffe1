"""Missing files that only a comment names: the first line of a code block, or an HTML comment in the plan."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.file_names import is_source
from predispatch.claims.kinds import PathClaim
from predispatch.claims.path_tokens import parse_token
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain_text
from predispatch.core.change import Role, Snippet
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.secrets import mask
from predispatch.core.text import clip, split_lines
from predispatch.packet.block import Shape
from predispatch.rules.case import Case
from predispatch.rules.paths.doubts import doubt_about
from predispatch.rules.paths.likely import from_history, misplaced, one_folder_off
from predispatch.rules.paths.never_made import called_new, part_shown
from predispatch.rules.paths.presumption import anchored

_OPENING = lazy(r"(?:[ \t]*+(?:#|//|/\*|--|<!--)[^\n]{0,300}+\n){1,2}")
_PART = lazy(
    r"\b(?:existing(?! or\b)|update|modify|replace|change|extend|(?:add|append|insert) (?:to|after|before))\b"
    r"|¤:|\blines? ~?\d|\((?:add|append|addition|excerpt|partial|modified|updated)s?\b"
)
_IMPORTS = lazy(r"^(?:import|from|use|package) |\brequire\(", re.M)
_HTML = lazy(r"\s*+<!--(.{1,400}?)-->")
_SOURCE = lazy(r"\b(?:from|source|see|existing|current|verified|in)\W{0,20}+(?:[\w.-]{1,80}+ )?$", re.I)
_WORD = lazy(r"[\w@./\[\]-]++(?::\d[\d,-]*+)?")

Sign = tuple[PathClaim, str]


def signs_in_comments(case: Case) -> Iterator[Sign]:
    """Each file, with the words that end "It does not exist, but ..."."""
    seen = {each.path for each in case.reading.mentions}
    for snippet in case.reading.snippets:
        path = snippet.path or ""
        if path not in seen and anchored(case, path) and not case.before.exists(path):
            seen.add(path)
            if sign := part_shown(case, snippet) or _opening_sign(case, path, snippet):
                yield PathClaim(subject=path, line=snippet.line, quote=path, intent=Intent.MENTIONED), sign
    for claim in case.found(_cited_in_html):
        path = claim.subject
        if path not in seen and anchored(case, path) and not case.after.exists(path):
            seen.add(path)
            if not called_new(case, path) and not doubt_about(case, path, path):
                yield claim, "a comment gives it as a source"


def edit_in_comment(path: str, snippet: Snippet) -> bool:
    """Whether a code block's first comment calls the file existing, or orders an edit to it."""
    words = _opening_words(path, snippet)
    return words is not None and _PART.search(words) is not None


def _opening_words(path: str, snippet: Snippet) -> str | None:
    """The line of the first comment that names the file, unless it hedges. `¤` is the file, and `¤:` a line of it."""
    comment, name = _OPENING.match(snippet.text), posixpath.basename(path)
    if not comment or name not in comment[0] or snippet.role is Role.EXAMPLE or not is_source(path):
        return None
    own = next(each for each in comment[0].split("\n") if name in each)
    words = _WORD.sub(lambda word: "¤" if name in word[0] else word[0], own).lower()
    cited = own.partition(f"{name}:")[2][:1].isdigit()
    return None if cues.hedged("", words) else words.replace("¤", "¤:" if cited else "¤")


def _opening_sign(case: Case, path: str, snippet: Snippet) -> str | None:
    if _opening_words(path, snippet) is None or called_new(case, path):
        return None
    if edit_in_comment(path, snippet):
        return "the task's code is to change it"
    twin = history.path if (history := from_history(case.before, path)) else None
    if not twin and not _IMPORTS.search(snippet.text):  # code with imports may be a whole new file
        twin = misplaced(case.before, path) or one_folder_off(case.before, path)
    return "the task's code is for a file of that name" if twin and not case.reading.bearings.names(twin) else None


def _cited_in_html(reading: Reading) -> Iterator[PathClaim]:
    """No block holds these comments, though the worker reads them."""
    if "<!--" not in reading.bearings.text or reading.shared or reading.packet.rendered_from:
        return
    fences = [range(each.line, each.end + 1) for each in reading.blocks if each.shape is Shape.FENCE]
    lines = split_lines(reading.bearings.text)[reading.packet.line - 1 : reading.packet.end]
    for at, line in enumerate(lines, reading.packet.line):
        if (comment := _HTML.match(line)) and not any(at in each for each in fences):
            for path in filter(None, map(reading.path_of, _sources_in(comment[1]))):
                yield PathClaim(subject=path, line=at, quote=clip(mask(line.strip())), intent=Intent.MENTIONED)


def _sources_in(comment: str) -> Iterator[str]:
    for word in _WORD.finditer(comment):
        before, after = plain_text(comment[: word.start()]), plain_text(comment[word.end() :])
        unsure = cues.negated(before) or cues.illustrative(before) or cues.hedged(before, after)
        for token in () if unsure or cues.elsewhere(f"{before} ¤ {after}") else parse_token(word[0].rstrip(".")):
            if is_source(token.text) and (token.lines or _SOURCE.search(before)):
                yield token.text
