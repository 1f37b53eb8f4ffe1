"""What a plan names too loosely for any rule: flags, programs, folders, packages, routes and bare identifiers."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from predispatch.claims import cues
from predispatch.claims.file_names import is_source
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.change import Role, Snippet
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_WORD = lazy(r"(?<![\w/.@~:-])(?:--|[@./])?[A-Za-z_][\w./-]{1,200}+")
_ADDS = lazy(r"\b(?:add|create|introduce|define|new)(?: (?:an?|the|new|optional))*+$")
_DEFINED = lazy(
    r"\s*+(?:(?:export|pub|async|create) )*+"
    r"(?:def|class|function|func|fn|struct|enum|interface|trait|type|table) (\w++)",
    re.I,
)
_IMPORTED = lazy(r"\s*+(?:from|import) (\w++(?:\.\w++)++)")
SHELLS = ("bash", "sh", "shell", "zsh", "console")


class Form(Enum):
    PATH = auto()
    TEXT = auto()  # a flag or a route, which code spells out in a string
    NAME = auto()
    MODULE = auto()
    WORD = auto()  # of a program or a package, perhaps. Code has every word, so it means nothing there


@frozen
class Term:
    claim: Claim
    form: Form
    new: bool = False  # the plan adds it


def find_terms(reading: Reading) -> Iterator[Term]:
    """Each once, as it is first meant."""
    terms: dict[str, Term] = {}
    in_prose = (term for each in reading.sentences for term in _in_prose(each))
    for term in (*in_prose, *(term for each in reading.snippets for term in _in_code(each))):
        terms.setdefault(term.claim.subject, term)
    return iter(terms.values())


def _form(word: str) -> Form:
    if word.startswith(("--", "/")):
        return Form.TEXT
    if not word.startswith("@") and ("/" in word or is_source(word) or word.endswith(".md")):
        return Form.PATH
    return Form.NAME if is_code_like(word) and word.isidentifier() else Form.WORD


def _in_prose(sentence: Sentence) -> Iterator[Term]:
    for found in _WORD.finditer(sentence.text):
        word = found[0].rstrip(".-")
        form = _form(word)
        span = next((each for each in sentence.spans if each.start <= found.start() < each.end), None)
        if form is Form.WORD and not span and "-" not in word:
            continue
        before = cues.around(sentence, span.start if span else found.start(), found.end())[0]
        if not (cues.illustrative(before) or cues.negated(before[-30:])):
            claim = Claim(subject=word, line=sentence.line_at(found.start()), quote=sentence.quote)
            new = _ADDS.search(before[-40:]) is not None and (span is None or span.text.startswith(word))
            yield Term(claim, form, new and (span is not None or form in (Form.TEXT, Form.NAME)))


def _in_code(snippet: Snippet) -> Iterator[Term]:
    for line, text in enumerate(snippet.text.split("\n"), snippet.line):
        quote = text.strip()[:200]
        defined = _DEFINED.match(text) if snippet.language and snippet.role is Role.NEW else None
        if defined and is_code_like(defined[1]):
            yield Term(Claim(subject=defined[1], line=line, quote=quote), Form.NAME, new=True)
        if imported := _IMPORTED.match(text):
            yield Term(Claim(subject=imported[1], line=line, quote=quote), Form.MODULE)
        for word in (each.rstrip(".-") for each in _WORD.findall(text)):
            form = _form(word)
            if form is Form.PATH or (form is Form.WORD and snippet.language in SHELLS and "#" not in quote[:1]):
                yield Term(Claim(subject=word, line=line, quote=quote), form)
