"""Where the steps check first and write later, no call before the check writes already."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.effects.early_calls import find_early_calls
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, Status
from predispatch.resolve.effects import is_preparation
from predispatch.rules.case import Case, Rule
from predispatch.rules.effects.chains import Question, rule_on_writes
from predispatch.rules.names.stated import path_said

_CONSEQUENCE = " The steps call it before the check and write only afterwards, so that order cannot be kept."

# A step that tells of a test, or of what the code in some file does, is no order to the program.
_DESCRIBES = lazy(r"\W*+(?:tests?\b|[\w/]++\.\w{1,3}\W? )|.{0,300}\b(?:mock|assert)\b", re.I)


def check(case: Case) -> Iterator[Ruling]:
    seen = set()
    for call in case.found(find_early_calls):
        if call.token.last not in seen:
            seen.add(call.token.last)
            claim = Claim(subject=call.token.text, line=call.line, quote=call.quote)
            path = path_said(call.named) if call.named else None
            question = Question(claim, call.token, path, lambda chain: not is_preparation(chain), _CONSEQUENCE)
            ruling = rule_on_writes(case, question)
            # A plan's steps are often what its worker does in turn, so a doubt about them would only be noise.
            if ruling and (case.packet.native or ruling.status is not Status.UNVERIFIABLE):
                sure = case.packet.native or not _DESCRIBES.match(call.quote)
                yield ruling if sure else replace(ruling, blocking=False)


RULE = Rule(
    "write-order", "Where the steps check first and write later, no call before the check writes already.", check
)
