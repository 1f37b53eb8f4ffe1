"""A sentence that a model restated as a typed claim, decided by a rule."""

import json
from collections.abc import Collection
from dataclasses import fields, replace

from predispatch.assess.pipeline import apply_rule
from predispatch.claims.declared import IMPLIED, type_claim
from predispatch.claims.kinds import PathClaim, QuoteClaim
from predispatch.core.claim import Claim
from predispatch.core.errors import InputError
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.model.evidence import Topic, Unsound, check_source, is_say_so, stems
from predispatch.model.sight import clean_path
from predispatch.packet.model import Declared
from predispatch.rules import all_rules, claim_kinds
from predispatch.rules.case import Case

# Tells the rulings on this claim from those on the packet's own text. No quote of a packet can be this.
_MARK = "\0restated"
_WORST_FIRST = (Status.VIOLATED, Status.UNVERIFIABLE, Status.HELD)


def decide_restated(case: Case, text: str, quote: str, line: int, barred: Collection[str]) -> Ruling:
    claim = _typed(case, text, line)
    said = " ".join(str(getattr(claim, each.name)) for each in fields(claim) if each.name not in (*IMPLIED, "intent"))
    if claim.subject not in quote and stems(said).isdisjoint(stems(quote)):
        raise Unsound("its typed claim is not about the quoted sentence")
    topic, path = Topic(quote, quote), clean_path(claim.subject)
    if not isinstance(claim, PathClaim):
        check_source(case.before.origin(path) or path, topic, barred)
    # A model's word is never enough to have a command run.
    alone = replace(case, stated=(claim,), run=False)
    rules = (each for each in all_rules() if type(claim) in each.kinds and each.id not in case.settings.disable)
    rulings = [each for rule in rules for each in apply_rule(rule, alone) if _MARK in each.quote]
    if not rulings:
        raise Unsound("no rule decides its typed claim")
    ruling = min(rulings, key=lambda each: _WORST_FIRST.index(each.status))
    found = [each for each in ruling.evidence if isinstance(each, Excerpt) and ruling.status is Status.HELD]
    if isinstance(claim, QuoteClaim) and any(is_say_so(each.path, each.excerpt, topic) for each in found):
        raise Unsound("its typed claim quotes a comment, which is no evidence")
    return replace(ruling, quote=quote, line=line, edits=())


def _typed(case: Case, text: str, line: int) -> Claim:
    try:
        table = json.loads(text)
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict) or "\\u0000" in text:
        raise Unsound("its `claim` is not a JSON object")
    try:
        return replace(
            type_claim(Declared(table, line), case.packet.source, claim_kinds()), quote=_MARK, declared=False
        )
    except InputError as error:
        raise Unsound(f"its typed claim cannot be read: {error.message.rstrip('.')}") from None
