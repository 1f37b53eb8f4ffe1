"""Data files that a packet means to read, in wordings that do not plainly presume them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, compiled
from predispatch.claims.data.kinds import InputClaim, Readings
from predispatch.claims.data.tokens import FILE, FILES
from predispatch.ground.data.formats import format_of
from predispatch.ground.tree import Kind

_READS = (
    r"\b(?:read|load|pars|ingest|import|consum|open|join|merg|combin|input|source|from\b|lives?\b|sits?\b|found\b"
    r"|ships?\b"
    r"|(?:is|are)(?: \w+)? (?:in|at|under)\b|sum\b|count\b|us(?:e|ing)\b|convert|process|summari[sz]|tak)"
)
_DESCRIBED = (
    r"(?:,? which)? (?:has|have|holds?|contains?|lists?|gives?|provides?|uses?"
    r"|is (?:an? |the |\w+[- ](?:separated|delimited|encoded)))"
)


def inputs(clause: Clause) -> Iterator[Readings]:
    for group in compiled(FILES).finditer(clause.text):
        before, after = clause.text[: group.start()], clause.text[group.end() :]
        reads = list(re.finditer(_READS, before))
        since = before[reads[-1].start() :] if reads else before
        if (
            not (reads or re.match(_DESCRIBED, after))
            or stance.of_output(since)
            or re.search(r"\b(?:to|as) (?:the )?$", before)
        ):
            continue
        if stance.supposed(before) or stance.denied(before, after) or stance.illustrated(before):
            continue
        for mention in filter(None, map(clause.lexicon.mentions.get, compiled(FILE).findall(group[0]))):
            if mention.place.kind is Kind.MISSING and format_of(mention.path) and "*" not in mention.path:
                yield (replace(InputClaim(subject=mention.path, **clause.place()), line=mention.line),)
