"""Text that a packet says is in a file now."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.kinds import QuoteClaim
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, Span
from predispatch.core.change import Role
from predispatch.core.claim import Intent
from predispatch.core.secrets import mask
from predispatch.core.text import clip

_IN_QUOTES = re.compile(r'["“]([^"“”¤]{4,300})["”]')
_SAYS = re.compile(
    r"(?:^(?:the file |line \d+ of )?(?:¤|\S+\.\w+\S*)(?: \([^()]*\))?"
    r"|\b(?:currently|already|which|that|it)) (?:currently |already |still )?"
    r"(?:says|reads|contains|states|has the (?:line|text|comment|string))(?: the (?:line|text|comment|string))? ?:?$"
)
_REPLACES = re.compile(r"(?:^|[,:] )(?:replace|change)(?: the (?:line|text|string|comment))?$")
_LINE = re.compile(r"\b(?:find|after|before|below|above|remove|delete) the (?:existing )?(?:line|comment)$")


def find_quotes(reading: Reading) -> Iterator[QuoteClaim]:
    for snippet in reading.snippets:
        if snippet.role is Role.OLD and snippet.path and snippet.lead and snippet.text.strip():
            quote = clip(mask(" ".join(snippet.text[:2000].split())))
            doubt = (
                Intent.HEDGED
                if re.search(r"rough|approx|simplif|abridg|similar|like", snippet.lead)
                else Intent.PRESUMED
            )
            yield QuoteClaim(subject=snippet.path, line=snippet.line, quote=quote, text=snippet.text, intent=doubt)
    for sentence in reading.sentences:
        files = list(files_in(reading.mentions_in(sentence)))
        if len(files) == 1 and files[0].stance.intent is not Intent.CREATED and not files[0].stance.example:
            yield from _inline(sentence, files[0].path, files[0].token.start)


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
        # A lone name is for the rules on names, which know about scope.
        is_text = span in quoted or not re.fullmatch(r"[\w.]+(?:\(\))?", span.text)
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
