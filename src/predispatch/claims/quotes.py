"""Text that a packet says is in a file now."""

import re
from collections.abc import Iterator
from itertools import pairwise

from predispatch.claims import cues
from predispatch.claims.kinds import QuoteClaim
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, Span, plain_text
from predispatch.core.change import Role, Snippet
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.secrets import mask
from predispatch.core.text import clip

_IN_QUOTES = lazy(r'["“]([^"“”¤]{4,300})["”]')
_SAYS = lazy(
    r"(?:^(?:the file |line \d+ of )?(?:¤|(?=\S+\.\w)\S++)(?: \([^()]*\))?"
    r"|\b(?:currently|already|which|that|it)) (?:currently |already |still )?"
    r"(?:says|reads|contains|states|has the (?:line|text|comment|string))(?: the (?:line|text|comment|string))? ?:?$"
)
_REPLACES = lazy(r"(?:^|[,:] )(?:replace|change)(?: the (?:line|text|string|comment))?$")
_LINE = lazy(r"\b(?:find|after|before|below|above|remove|delete) the (?:existing )?(?:line|comment)$")
_THEN = lazy(r"^(?:(?:replace|change|update)(?: it| that| them)? )?(?:with|to|after|new|by)\b")
_NEW_SIDE = lazy(r"^[ \t]*(?:#|//)[ \t]*(?:after|new|with|to|replace with)\b[^\n]{0,30}$", re.I | re.M)
_LOOSELY = lazy(r"rough|approx|simplif|abridg|similar|like|\b(?:may|might) be able\b")


def find_quotes(reading: Reading) -> Iterator[QuoteClaim]:
    summaries = {block.line + 1 for block in reading.blocks if "interfaces" in block.tags}
    named = {each.sentence.block.text: each.path for each in files_in(reading.mentions)}
    for snippet, following in pairwise((*reading.snippets, None)):
        if snippet and snippet.path and snippet.line not in summaries and _is_quoted(snippet, following):
            path = named.get(snippet.lead, snippet.path)  # "From `path`:" beats the file that the step edits
            text = _NEW_SIDE.split(snippet.text, maxsplit=1)[0]
            quote = clip(mask(" ".join(text[:2000].split())))
            intent = Intent.HEDGED if _LOOSELY.search(snippet.lead) else Intent.PRESUMED
            yield QuoteClaim(subject=path, line=snippet.line, quote=quote, text=text, intent=intent)
    for sentence in reading.sentences:
        files = list(files_in(reading.mentions_in(sentence)))
        if len(files) == 1 and files[0].stance.intent is not Intent.CREATED and not files[0].stance.example:
            yield from _inline(sentence, files[0].path, files[0].token.start)


def _is_quoted(snippet: Snippet, following: Snippet | None) -> bool:
    if snippet.role is not Role.OLD or not snippet.text.strip():
        return False
    lead = plain_text(snippet.lead[-200:])
    if not re.search(r"\b(?:replace|change)\b", lead) or re.search(r"\b(?:this|these|from)\b", lead):
        return True
    # "Replace lines 4-5:" shows what goes there, unless the next block does.
    return following is not None and (following.line == snippet.line or bool(_THEN.search(plain_text(following.lead))))


def _inline(sentence: Sentence, path: str, path_at: int) -> Iterator[QuoteClaim]:
    quoted = [
        Span(each.start(), each.end(), sentence.text[each.start(1) : each.end(1)])
        for each in _IN_QUOTES.finditer(sentence.masked)
    ]
    for span in (*sentence.spans, *quoted):
        before, after = cues.around(sentence, span.start, span.end)
        before = cues.unnumbered(before)
        replaced = _REPLACES.search(before) and re.match(r"(?:in \S+ )?(?:with|to|by|→) [¤\"“]", after)
        said = _SAYS.search(before) and not {
            "done",
            "verify",
            "acceptance_criteria",
            "success_criteria",
            "verification",
        } & {*sentence.block.tags}
        # A lone name is for the rules on names, which know about scope. Swift writes one as `tide(at:for:)`.
        is_text = span in quoted or not re.fullmatch(r"[\w.]+(?:\((?:\w+:)*|\((?:\.\.\.|…))?\)?", span.text)
        if (
            span.start != path_at
            and is_text
            and (replaced or said or _LINE.search(before))
            and not cues.negated(before)
        ):
            intent = Intent.HEDGED if cues.hedged(before, after) else Intent.PRESUMED
            yield QuoteClaim(
                subject=path, line=sentence.line_at(span.start), quote=sentence.quote, text=span.text, intent=intent
            )
