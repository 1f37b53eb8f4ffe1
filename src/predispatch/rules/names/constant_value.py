"""A constant has the value that the packet states."""

import re
from collections.abc import Iterator

from predispatch.claims.names.kinds import ConstantClaim
from predispatch.claims.names.mentions import names_in
from predispatch.claims.names.use import Use
from predispatch.claims.names.values import Value, stated_value
from predispatch.core.claim import Claim
from predispatch.core.ruling import Edit, Ruling, held, unverifiable, violated
from predispatch.core.secrets import mask
from predispatch.rules.case import Case, Rule
from predispatch.rules.names.stated import about_the_tree, claim_of, holder_and_name, how_found, path_said
from predispatch.rules.names.values import Actual, actual_values, agrees

_SETS = r"\b(?i:bump|set|raise|lower|change|increase|decrease)s?"


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(ConstantClaim):
        holder, name = holder_and_name(claim.subject)
        found = actual_values(case, name, holder, claim.path)
        yield _rule(case, claim, Value(claim.value, current=True), found) or unverifiable(
            claim, f"No plain value of `{claim.subject}` was found."
        )
    for named in about_the_tree(case):
        if value := stated_value(named):
            found = actual_values(case, named.name, named.holder or "", path_said(named))
            yield from filter(None, [_rule(case, claim_of(named), value, found)])


def _rule(case: Case, claim: Claim, value: Value, found: list[Actual]) -> Ruling | None:
    answers = [agrees(value, each.text) for each in found]
    if True in answers:
        actual = found[answers.index(True)]
        return held(claim, f"`{claim.subject}` has that value{how_found(actual.line.path)}.", actual.line)
    if not found:
        return None
    if None in answers:
        return unverifiable(claim, f"The value of `{claim.subject}` is not plain enough to compare.", found[0].line)
    actual, name = found[0], holder_and_name(claim.subject)[1]
    # The excerpt has its secrets masked, so a value is shown only if the excerpt still has it.
    shown = actual.text if actual.text and actual.text in actual.line.excerpt else None
    how = how_found(actual.line.path)
    reason = f"`{claim.subject}` is {f'`{shown}`' if shown else 'something else'}{how}, not `{mask(value.text)}`."
    if _may_change(case, name, actual.line.path, value):
        return unverifiable(claim, f"{reason} The plan may change it.", actual.line)
    once = shown and not value.unit and claim.quote.count(value.text) == 1 and value.text[0] in "-0123456789"
    edits = (Edit(claim.line, value.text, shown),) if once and shown else ()
    return violated(claim, reason, actual.line, fix="State the value that the code has.", edits=edits)


def _may_change(case: Case, name: str, path: str, value: Value) -> bool:
    if case.drift(path):
        return True
    if case.before.changes(path) and any(name in each.packet.text for each in case.neighbours.earlier()):
        return True
    if not (value.current or value.placed or case.packet.native) and (case.reading.changes or case.reading.shared):
        return True  # a plan lists the constants that it will write in just the same way
    if not (value.current or case.packet.native) and re.search(
        rf"{_SETS} `?{re.escape(name)}`? to\b", case.packet.text
    ):
        return True
    if value.current or not (case.after.changes(path) or case.reading.shared):
        return False
    said = [each for each in names_in(case.reading) if each.name == name]
    shown = any(name in each.text for each in case.reading.snippets)
    return (
        not case.packet.native
        or shown
        or any(
            each.use is Use.CHANGED
            or re.search(r"\b(?:set|raise|lower|so|make|now)\b", f"{each.before} {each.after[:12]}")
            for each in said
        )
    )


RULE = Rule("constant-value", "A constant has the value that the prose states.", check, (ConstantClaim,))
