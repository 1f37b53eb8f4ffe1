"""The names in a packet's prose: what it means by each, and where it says that each one is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.citations import Citation, find_citations
from predispatch.claims.file_names import is_test
from predispatch.claims.goals import is_goal
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.names import links
from predispatch.claims.names.holders import module_of, type_of
from predispatch.claims.names.places import Whereabouts, whereabouts
from predispatch.claims.names.tokens import MARK, NameToken, bare_names, is_code_like, marked, parse_name
from predispatch.claims.names.use import MAKING, Use, may_make, use_of
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, Span, blank, plain
from predispatch.core.change import Action
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.footprint import unrecorded

# More names than this in one sentence are data, not prose.
_MOST = 80
_TELLS = lazy(r"¤\)? (?:defines|declares|exports|provides|implements)\b[a-z ]{0,30}$")


@frozen(eq=False)
class Named:
    sentence: Sentence  # with its names and paths masked
    token: NameToken
    use: Use
    before: str  # the plain text around the run of names that it is in
    after: str
    where: Whereabouts
    owner: NameToken | None = None  # the type that the words around it put it on
    owned: bool = False  # those words can mean nothing else

    @property
    def line(self) -> int:
        return self.sentence.line_at(self.token.start)

    @property
    def name(self) -> str:
        return self.token.last

    @property
    def holder(self) -> str | None:
        """The type, value or module that it is said to be a member of."""
        parts = self.token.parts
        return parts[-2] if len(parts) > 1 else self.owner.last if self.owner else None

    @property
    def hedged(self) -> bool:
        return cues.hedged(self.before, self.after[:160]) or cues.guessed(self.sentence.block)

    @property
    def goal(self) -> bool:
        """Whether it tells of the finished work, rather than of the tree that the work starts from."""
        return is_goal(self.sentence.block)

    @property
    def noun(self) -> str:
        """What it is called, such as "method" or "class"."""
        beside = (re.match(r"\w++", self.after), re.search(r"\b\w+(?=(?: called| named)?$)", self.before[-40:]))
        return next((each[0] for each in beside if each and marked(each[0]) != each[0]), "")


def names_in(reading: Reading) -> tuple[Named, ...]:
    """Remembered, because each packet looks into what its neighbours name."""
    with unrecorded():
        return reading.ground.memo(("names", reading), lambda: tuple(_find(reading)))


def _find(reading: Reading) -> Iterator[Named]:
    citations: dict[Sentence, list[Citation]] = {}
    for citation in find_citations(reading):
        citations.setdefault(citation.sentence, []).append(citation)
    changed = {change.path for change in reading.changes}
    for sentence in reading.sentences:
        paths, cited = reading.mentions_in(sentence), citations.get(sentence, [])
        yield from _in_sentence(sentence, paths, cited, changed, words_too=reading.packet.native)


def _in_sentence(
    sentence: Sentence, paths: Sequence[Mention], cited: Sequence[Citation], changed: set[str], *, words_too: bool
) -> Iterator[Named]:
    taken = sorted({(each.token.start, each.token.end) for each in paths} | {(each.start, each.end) for each in cited})
    masked = blank(sentence.masked, [Span(start, end, "") for start, end in taken])
    starts = {each.token.start for each in paths}
    quoted = (parse_name(span.text, span.start, span.end) for span in sentence.spans if span.start not in starts)
    found = sorted((*filter(None, quoted), *bare_names(masked, words_too=words_too)), key=lambda each: each.start)
    tokens = [each for each in found if not each.word][:_MOST]
    sentence = replace(sentence, masked=blank(masked, [Span(each.start, each.end, "") for each in tokens]))
    files = list(files_in(paths))
    for file in files:
        if token := parse_name(file.token.name, file.token.start, file.token.end):
            before, after = cues.around(sentence, token.start, token.end)
            use = Use.EXAMPLE if file.stance.example else use_of(sentence, token, before, after)
            said = file.path not in changed and not may_make(sentence, before)
            if _is_listed_to_edit(file) and use is not Use.EXAMPLE and not after:
                use, said = Use.CHANGED, True
            yield Named(sentence, token, use, before, after, Whereabouts(file, said))
    for run in _runs(sentence, tokens):
        before, after = cues.around(sentence, run[0].start, run[-1].end)
        owner, owned = type_of(sentence, run, found)
        if module := module_of(sentence, run, tokens, before):
            owner, owned = module, True
        for token in run:
            use = use_of(sentence, token, before, after)
            where = whereabouts(sentence, run, token, use, files, cited, changed)
            if use is Use.MADE and _is_told_of(where, before, changed):
                use = Use.EXISTING
            elif use is Use.MENTIONED and _is_what_changes(where, before, after):
                use, where = Use.CHANGED, replace(where, said=True)
            yield Named(sentence, token, use, before, after, where, owner if len(token.parts) == 1 else None, owned)


def _is_told_of(where: Whereabouts, before: str, changed: set[str]) -> bool:
    """ "`path` defines `load`" tells what is there, unless the packet changes that file."""
    return bool(where.said and where.file and where.file.path not in changed and _TELLS.search(before))


def _is_what_changes(where: Whereabouts, before: str, after: str) -> bool:
    """For "Modify: `path:12-40` (`load`)". With no lines, the name may be what is to be added."""
    if not (where.file and _is_listed_to_edit(where.file) and re.match(rf"(?:{MARK})?\)", marked(after[:160]))):
        return False
    return before.endswith("¤ (in") or (before.endswith("¤ (") and where.citation is not None)


def _is_listed_to_edit(file: Mention) -> bool:
    return file.stance.listed and file.stance.action is Action.EDIT and not is_test(file.path)


def _runs(sentence: Sentence, tokens: list[NameToken]) -> list[list[NameToken]]:
    """Names that are joined by commas or "and" share the words around them."""
    runs: list[list[NameToken]] = []
    for token in tokens:
        if runs and links.JOINED.fullmatch(plain(sentence.masked[runs[-1][-1].end : token.start])):
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def makes(named: Named) -> bool:
    return named.use in MAKING


def is_distinct(named: Named) -> bool:
    """Whether it is surely a name of code, rather than a word, a value or a command in backticks."""
    return named.token.called or is_code_like(named.token.text) or bool(named.noun)
