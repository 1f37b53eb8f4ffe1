"""The value that a sentence gives a constant."""

import re
from dataclasses import replace

from predispatch.claims.names.mentions import Named
from predispatch.claims.names.use import Use
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_VALUE = (
    r"(?P<value>`[^`]{1,200}`|\"[^\"]{0,200}\"|0[xob]\w++|-?\d[\d_]*+(?:,\d{3})*+(?:\.\d++)?|true\b"
    r"|false\b)(?P<unit> ?[a-z%]++)?"
)
_STATED = lazy(
    r"(?: constant)?(?: (?:in|at|from) (?:`[^`]++`|\S{0,200}\.[a-z]\S{0,200}+)"
    r"| \((?:`[^`]++`|[^\s()]{0,200}\.[a-z]\S{0,200})\))?,? ?(?:which )?"
    r"(?P<link>(?:(?:is|are) )?(?:currently|already|still|now|today) (?:is |set to |equals )?|is (?:set to |fixed at )?"
    r"|at its current value of |equals |==? ?|defaults to |has (?:the |a )?(?:value|default) (?:of )?"
    r"|(?:must|should) (?:be|equal) |of |from "
    r"|to "
    rf"|\((?:currently |now |value |default:? |= ?)?){_VALUE}",
    re.I,
)
_NOW = lazy(r"current|already|still|today|from")
_SETS = lazy(r"\b(?:set|sets|setting|make|with|when|if|pass|to|export|override|use|using|so|ensure)\b")
_WORDS = ("in", "to", "and", "by", "so", "at", "for", "as", "which", "but", "today", "now", "on")


@frozen
class Value:
    text: str
    unit: str = ""
    current: bool = False  # said of the tree as it is, whatever the packet goes on to change
    placed: bool = False  # its file is named


def stated_value(named: Named) -> Value | None:
    value = _stated(named)
    return value and replace(value, placed=named.where.file is not None and named.where.next_to)


def _stated(named: Named) -> Value | None:
    """Only for what is spelled as a constant, or is said to be a default."""
    token, current = named.token, named.use is Use.EXISTING or named.where.said
    constant = named.name.isupper() or named.noun == "constant"
    if token.called or named.use in (Use.EXAMPLE, Use.ABSENT, Use.MADE, Use.NEW):
        return None
    if f"{named.name}=" in named.sentence.text and not current:
        return None  # that is how an environment variable is set
    if token.value is not None:
        sets = _SETS.search(named.before[-40:]) or named.use in (Use.CHANGED, Use.REMOVED)
        return Value(token.value, current=named.use is Use.EXISTING) if constant and not sets else None
    found = _STATED.match(
        " ".join(("x" + named.sentence.text[token.end : token.end + 400]).replace("**", "").split()), 1
    )
    if not found:
        return None
    link, unit, rest = found["link"].lower(), (found["unit"] or "").strip(), found.string[found.end("value") :]
    if link == "from " and not re.match(r"(?: ?\w+)? (?:to|→) ", rest):
        return None
    if link == "to " and not re.search(r"¤ (?:already |currently )?sets$", named.before):
        return None
    if link == "(" and not re.match(r"(?: ?\w+)?\)", rest):
        return None
    conditional = re.search(r"\b(?:if|when|unless|whether|once)\b[^,;]*$", named.before)
    if conditional or not (constant or "default" in link or (named.holder and _NOW.search(link))):
        return None
    wanted = "must" in link or "should" in link or "now" in link
    return Value(
        found["value"].strip("`"), "" if unit in _WORDS else unit, bool(_NOW.search(link)) or (current and not wanted)
    )
