"""Imports and patches that a sentence tells of in passing, written out as the code that they stand for."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.customary import CUSTOMARY
from predispatch.claims.embedded import IMPORTS, UNDOES, embedded
from predispatch.claims.file_names import has_file_name, language_family
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.change import Snippet
from predispatch.core.patterns import lazy
from predispatch.syntax.languages import language_of

_MODULE = r"[a-z_]\w*+(?:\.[a-z_]\w*+)++"
_NAME = r"`?[A-Za-z_]\w*+`?"
_NAMES_FROM = lazy(
    rf"\b[Ii]mport (?P<names>{_NAME}(?:(?:,|,? and) {_NAME}){{0,20}}) from "
    rf"(?:`?(?P<python>{_MODULE})(?![\w/-])|`['\"]?(?P<typescript>(?:@[\w-]*+|~)/[\w./-]++)['\"]?`)"
)
_NAME_THEN = lazy(rf"(?<![\w.`])(?P<names>{_NAME}) \(import(?:ed)? from `?(?P<python>{_MODULE})`?\)")
_CODE_LIKE = lazy(r"[a-z][A-Z]|_")
_PATCH = lazy(r"""@?(?:\w+\.){0,2}patch\((["'])(\w++(?:\.\w++){2,})\1(?!.*\bcreate=)""")
_PATCHES = lazy(r"\b(?:monkey)?patch(?:es|ing)?(?: to| on)?$")
_CALL = lazy(r"(\w++)(?:\.\w++)?\(")
_TARGET = lazy(r"\w++(?:\.\w++){2,}")
# The sentence may give the form that goes away, or one that is not to work.
_PAST = lazy(r"\b(?:chang|renam|updat|swap|switch|migrat|mov|drop|deprecat|legacy|raise|break|previous|was\b)|→|->")


def passing_code(reading: Reading) -> Iterator[Snippet]:
    """It leaves out the imports that a step plainly adds, which `embedded` has."""
    plain = {(each.line, each.text) for each in embedded(reading)}
    for sentence in reading.sentences:
        found = (*_in_spans(sentence), *_in_words(sentence), *_library_calls(reading, sentence))
        for start, end, language, code in found if found and _is_plain(sentence) else ():
            before, after = cues.around(sentence, start, end)
            line = sentence.line_at(start)
            if (line, code) not in plain and not cues.negated(before) and not cues.hedged(before, after):
                yield Snippet(code, language, reading.packet.source, line)


def _is_plain(sentence: Sentence) -> bool:
    words = " ".join((*sentence.block.leads[:1], sentence.masked)).lower()
    return sentence.block.box not in ("x", "X") and not (UNDOES.search(words) or _PAST.search(words))


def _in_spans(sentence: Sentence) -> Iterator[tuple[int, int, str, str]]:
    for span in sentence.spans:
        for language in (name for name, shape in IMPORTS if shape.fullmatch(span.text)):
            yield span.start, span.end, language, span.text
        if call := _PATCH.match(span.text):
            yield span.start, span.end, "python", f'patch("{call[2]}")'
        elif _TARGET.fullmatch(span.text) and _PATCHES.search(cues.around(sentence, span.start, span.end)[0]):
            yield span.start, span.end, "python", f'patch("{span.text}")'


def _library_calls(reading: Reading, sentence: Sentence) -> Iterator[tuple[int, int, str, str]]:
    for span in sentence.spans:
        call = _CALL.match(span.text)
        for language in (each for each, names in CUSTOMARY.items() if call and call[1] in names):
            shown = (language_family(each.language) for each in reading.snippets)
            if call and (language in map(language_of, reading.changed_paths) or language_family(language) in shown):
                yield span.start, span.end, language, f"{call[0]})"


def _in_words(sentence: Sentence) -> Iterator[tuple[int, int, str, str]]:
    """Names in backticks are left to the rules on names, so then only the module is taken."""
    if "mport" not in sentence.text:
        return
    for found in (*_NAMES_FROM.finditer(sentence.text), *_NAME_THEN.finditer(sentence.text)):
        if any(span.start < found.start() < span.end for span in sentence.spans):
            continue
        names = ", ".join(
            each for each in re.findall(_NAME, found["names"]) if "`" not in each and _CODE_LIKE.search(each)
        )
        if not (module := found["python"]):
            yield *found.span(), "typescript", f'import "{found["typescript"]}";'
        elif not has_file_name(module):
            yield *found.span(), "python", f"from {module} import {names}" if names else f"import {module}"
