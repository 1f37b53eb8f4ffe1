"""The type or the module that the words around a name put it on."""

import re

from predispatch.claims.names import links
from predispatch.claims.names.tokens import NameToken, parse_name
from predispatch.claims.sentences import Sentence, plain


def type_of(sentence: Sentence, run: list[NameToken], every: list[NameToken]) -> tuple[NameToken | None, bool]:
    start, end = run[0].start, run[-1].end
    around = f"{plain(sentence.masked[max(start - 20, 0) : start])} {plain(sentence.masked[end : end + 20])}"
    types = [each for each in every if not each.called and _may_own(each)]
    for kind in [each for each in types if each.start >= end][:2]:
        if link := links.member_to_type(plain(sentence.masked[end : kind.start])):
            read = link["place"] in ("from", "off") and around.startswith(("read ", "take ", "get "))
            return kind, read or (links.speaks_of_members(around) and link["place"] in ("on", "of", "to", "from", "in"))
    for kind in [each for each in types if each.end <= start][:-3:-1]:
        if link := links.type_to_member(plain(sentence.masked[kind.end : start])):
            return kind, links.speaks_of_members(around) or link["verb"] in ("'s", "has", "carries")
    return _listed_under(sentence) if not start and sentence.first else (None, False)


def _listed_under(sentence: Sentence) -> tuple[NameToken | None, bool]:
    """For the items under "`Settings` has these fields:", and the like."""
    lead = "".join(sentence.block.leads[:1])[-300:]
    tokens = (parse_name(each) for each in re.findall(r"`([^`]++)`", lead))
    types = [each for each in tokens if each and _may_own(each)]
    return (
        (types[0], True) if len(types) == 1 and lead.endswith(":") and links.speaks_of_members(lead) else (None, False)
    )


def module_of(sentence: Sentence, run: list[NameToken], every: list[NameToken], before: str) -> NameToken | None:
    """For "import `load` from `tides.store`"."""
    module = next((each for each in every if each.start >= run[-1].end), None)
    joined = module and plain(sentence.masked[run[-1].end : module.start]) == "from" and len(module.parts) > 1
    return module if joined and re.search(r"\b(?:import|call|use|reuse)(?: the)?(?: existing)?$", before) else None


def _may_own(token: NameToken) -> bool:
    name = token.last
    return (name[0].isupper() and not name.isupper()) or name in ("config", "settings", "cfg")
