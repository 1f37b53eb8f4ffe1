"""Code that is not in a block of its own: inside a shell command, or an import in a sentence."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.file_names import language_family
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, Span
from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy

_INLINE = lazy(r"""\bpython[\d.]* +-c +(?:"((?:[^"\\]|\\.)++)"|'([^']++)')""", re.S)
_HEREDOC = lazy(r"""\bpython[\d.]* +(?:- +)?<<-? ?["']?(\w++)["']?[^\n]{0,500}+\n""")
_IMPORTS = (
    ("python", lazy(r"from [\w.]+ import \w[\w, ]*")),
    ("typescript", lazy(r"""import [\w{},* ]{1,500} from (["'])[^"']+\1;?""")),
    ("rust", lazy(r"use \w+::[\w:{}, *]{1,500}+;")),
)
_ADDS = lazy(r"^(?:and |then |also )?(?:add|import|insert)\b")
_UNDOES = lazy(r"\b(?:remov|delet|replac|old|instead|fail|error)")


def embedded(reading: Reading) -> Iterator[Snippet]:
    """None of it has a file, and none of it changes one."""
    source = reading.packet.source
    for snippet in reading.snippets:
        if snippet.role is Role.NEW and language_family(snippet.language) in ("shell", ""):
            yield from _programs(snippet.text, source, snippet.line)
    for sentence in reading.sentences:
        if not _UNDOES.search(sentence.masked.lower()):
            yield from _programs(sentence.text, source, sentence.line)
            yield from (each for span in sentence.spans for each in _import(sentence, span, source))


def _programs(text: str, source: str, line: int) -> Iterator[Snippet]:
    if "python" not in text:
        return
    found = [(each.start(each.lastindex or 1), each[1] or each[2]) for each in _INLINE.finditer(text)]
    found += [(each.end(), text[each.end() :].partition(f"\n{each[1]}")[0]) for each in _HEREDOC.finditer(text)]
    for start, program in found:
        # What comes after `||` or `!` may be meant to fail.
        if not re.search(
            r"^\s*!|\|\||2>",
            text[text.rfind("\n", 0, start) + 1 : start] + text[start + len(program) :].partition("\n")[0],
        ):
            yield Snippet(program.replace('\\"', '"'), "python", source, line + text.count("\n", 0, start))


def _import(sentence: Sentence, span: Span, source: str) -> Iterator[Snippet]:
    before = (
        cues.around(sentence, span.start, span.end)[0] if span.text.startswith(("from ", "import ", "use ")) else ""
    )
    for language, shape in _IMPORTS:
        if shape.fullmatch(span.text) and _ADDS.match(cues.unnumbered(before)) and not cues.negated(before):
            yield Snippet(span.text, language, source, sentence.line_at(span.start))
