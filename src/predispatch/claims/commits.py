"""Commits that a packet cites."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.kinds import CommitClaim
from predispatch.claims.reading import Reading
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy

_CITED = lazy(
    r"\b(?:commits?|revision|rev|sha|cherry-pick|revert|git (?:show|checkout|diff)|as of"
    r"|(?:introduced|fixed|landed|added|merged) in)"
    r"[\s:*`(]{1,6}((?=[a-f]*\d)[0-9a-f]{7,64}|(?<=`)[a-f]{7,40})\b(?![-/@])",
    re.I,
)


def find_commits(reading: Reading) -> Iterator[CommitClaim]:
    for sentence in reading.sentences:
        for match in _CITED.finditer(sentence.text):
            before, after = cues.around(sentence, match.start(), match.end())
            # Digits alone are a date or a number, unless the word is "commit".
            if match[1].isdigit() and not match[0].lower().startswith("commit"):
                continue
            if not cues.illustrative(before) and not cues.elsewhere(f"{before} {after}") and "upstream" not in before:
                intent = Intent.HEDGED if cues.hedged(before, after) else Intent.PRESUMED
                yield CommitClaim(
                    subject=match[1], line=sentence.line_at(match.start(1)), quote=sentence.quote, intent=intent
                )
