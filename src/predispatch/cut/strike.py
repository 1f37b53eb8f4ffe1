"""Taking a statement out of a spec, or marking it, with as little of the text around it as can be."""

import re
from collections.abc import Mapping

from predispatch.claims.file_names import language_family
from predispatch.claims.sentences import Sentence, sentences_of
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling
from predispatch.cut.spec import Spec
from predispatch.packet.block import Block, Shape

Revision = dict[int, str | None]

_MARK = "(Not confirmed in the repository.)"
_CLAUSE = lazy(
    r" ?\([^()]*\)|,? (?:which|whose|where|since"
    r"|because)\b(?:(?!, (?:and|then|into)\b)[^;]){0,400}?(?:,(?= (?:and|then|into)\b)|(?=[;]|[.:]?\s{0,99}+$))"
)


def block_at(spec: Spec, line: int) -> Block | None:
    return next((each for each in reversed(spec.blocks) if each.line <= line <= each.end), None)


def sentence_of(block: Block, ruling: Ruling) -> Sentence | None:
    """The one that a ruling quotes, or else the one on its line that has its subject."""
    sentences = list(sentences_of(block))
    here = [each for each in sentences if each.line <= ruling.line <= each.line_at(len(each.text.rstrip()))]
    quoted = (each for each in sentences if each.quote == ruling.quote)
    return next(iter((*quoted, *(each for each in here if ruling.subject in each.text), *here)), None)


def without_clause(sentence: Sentence, subject: str, *, any_clause: bool) -> str | None:
    """The sentence without the aside that holds the subject. With `any_clause`, without its first aside otherwise."""
    spans = [each.span() for each in _CLAUSE.finditer(sentence.masked[:2000])]
    holding = [(start, end) for start, end in spans if subject in sentence.text[start:end]]
    for start, end in holding or (spans if any_clause else ()):
        return sentence.text[:start] + sentence.text[end:]
    return None


def marked(sentence: Sentence) -> str:
    text = sentence.text.rstrip()
    if sentence.block.shape is Shape.ROW:
        return f"{text.removesuffix('|').rstrip()} {_MARK}{' |' * text.endswith('|')}"
    return f"{text[:-1]} {_MARK}: " if text.endswith(":") else f"{text} {_MARK}{sentence.text[len(text) :]}"


def rewritten(spec: Spec, block: Block, sentences: Mapping[str, str]) -> Revision:
    """A block with other text in the place of some sentences."""
    text = "".join(sentences.get(each.text, each.text) for each in sentences_of(block)).strip()
    first = spec.lines[block.line - 1] or ""
    marker = first[: max(first.find(block.text[:10].partition("\n")[0]), 0)]
    if not text and block.shape is Shape.HEADING:
        text = "Details"
    lines = [each for each in text.split("\n") if each.strip()]
    indent = re.sub(r"[^\s>]", " ", marker)
    new = [(indent if at else marker) + each.strip() for at, each in enumerate(lines)]
    return {number: new[at] if at < len(new) else None for at, number in enumerate(range(block.line, block.end + 1))}


def without_block(block: Block) -> Revision:
    return dict.fromkeys(range(block.line, block.end + 1))


def is_design(block: Block, ruling: Ruling) -> bool:
    """Whether a code block is work to be done, which one false line does not make worthless."""
    language = language_family(block.info.partition(" ")[0].lower())
    return language in ("python", "typescript", "go", "rust", "shell") and ruling.rule != "quoted-text"


def without_code_line(spec: Spec, block: Block, line: int) -> Revision:
    text = spec.lines[line - 1] or ""
    comment = "#" if language_family(block.info.partition(" ")[0].lower()) in ("python", "shell") else "//"
    return {
        line: f"{text[: len(text) - len(text.lstrip())]}{comment} The repository contradicts the spec's line {line}."
    }
