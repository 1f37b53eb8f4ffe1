"""Code that is not in a block of its own: inside a shell command, or an import or an expression in a sentence."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.file_names import language_family
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, Span
from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.syntax.languages import dialect_of

_INLINE = lazy(r"""\bpython[\d.]* +-c +(?:"((?:[^"\\]|\\.)++)"|'([^']++)')""", re.S)
_HEREDOC = lazy(r"""\bpython[\d.]* +(?:- +)?<<-? ?(["'\\]?)(\w++)["']?[^\n]{0,500}+\n""")
_EXPANSION = lazy(r"(?<!\\)\$(?:\{[^{}\n]{1,80}+\}|\([^()\n]{1,200}+\)|\w++)")
# Names that start with two underscores are taken to be the runtime's, so nothing is ruled on this one.
_EXPANDED = "__shell__"
_SPLICED = lazy(rf"\.{_EXPANDED}|\b(?:import|from) [\w., ]{{0,200}}{_EXPANDED}")
IMPORTS = (
    ("python", lazy(r"from [\w.]+ import \w[\w, ]*")),
    ("typescript", lazy(r"""import [\w{},* ]{1,500} from (["'])[^"']+\1;?""")),
    ("rust", lazy(r"use \w+::[\w:{}, *]{1,500}+;")),
)
# A member that is read through or passed on. A private method that is called may be for the worker to write.
_OWN_MEMBER = lazy(r"(?<![\w.])(?:this|self)\.\w++(?=\??\.\w|[,)])")
_ADDS = lazy(r"^(?:and |then |also )?(?:add|import|insert)\b")
UNDOES = lazy(r"\b(?:remov|delet|replac|old|instead|fail|error)")


def embedded(reading: Reading) -> Iterator[Snippet]:
    """None of it changes a file."""
    source = reading.packet.source
    for snippet in reading.snippets:
        if snippet.role is Role.NEW and language_family(snippet.language) in ("shell", ""):
            yield from _programs(snippet.text, source, snippet.line)
    for sentence in reading.sentences:
        if not UNDOES.search(sentence.masked.lower()):
            yield from _programs(sentence.text, source, sentence.line)
            yield from (each for span in sentence.spans for each in _import(sentence, span, source))
            yield from _members(reading, sentence)


def _programs(text: str, source: str, line: int) -> Iterator[Snippet]:
    if "python" not in text:
        return
    found = [(each.start(each.lastindex or 1), each[1] or each[2], not each[1]) for each in _INLINE.finditer(text)]
    found += [
        (each.end(), text[each.end() :].partition(f"\n{each[2]}")[0], bool(each[1])) for each in _HEREDOC.finditer(text)
    ]
    for start, program, literal in found:
        code = program if literal else _EXPANSION.sub(_EXPANDED, program)
        if _SPLICED.search(code):
            continue  # the shell gives the name of a module or a member
        # What comes after `||` or `!` may be meant to fail.
        if not re.search(
            r"^\s*!|\|\||2>",
            text[text.rfind("\n", 0, start) + 1 : start] + text[start + len(program) :].partition("\n")[0],
        ):
            yield Snippet(code.replace('\\"', '"'), "python", source, line + text.count("\n", 0, start))


def _import(sentence: Sentence, span: Span, source: str) -> Iterator[Snippet]:
    before = (
        cues.around(sentence, span.start, span.end)[0] if span.text.startswith(("from ", "import ", "use ")) else ""
    )
    for language, shape in IMPORTS:
        if shape.fullmatch(span.text) and _ADDS.match(cues.unnumbered(before)) and not cues.negated(before):
            yield Snippet(span.text, language, source, sentence.line_at(span.start))


def own_members(code: str) -> list[str]:
    return _OWN_MEMBER.findall(code)


def _members(reading: Reading, sentence: Sentence) -> Iterator[Snippet]:
    """Such as "`gauge.ts:21` calls `this.store.save(level)`". Prose shortens calls, so only the member is taken."""
    used = [(span, text) for span in sentence.spans if "(" in span.text for text in own_members(span.text)]
    if not used:
        return
    above = sentence.block.leads[:1]
    named = list(files_in(reading.mentions_in(sentence))) or [
        each for each in files_in(reading.mentions) if each.sentence.block.text in above
    ]
    paths = {each.path for each in named}
    if len(paths) == 1 and (dialect := dialect_of(path := paths.pop())) and reading.ground.base.is_file(path):
        lead = " ".join((*above, sentence.text))
        for span, text in used:
            yield Snippet(text, dialect, reading.packet.source, sentence.line_at(span.start), path=path, lead=lead)
