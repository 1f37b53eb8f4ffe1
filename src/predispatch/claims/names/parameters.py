"""What a sentence says that a function takes."""

import re

from predispatch.claims.names.mentions import Named
from predispatch.claims.names.use import Use
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_COUNTS = ("no", "one", "two", "three", "four", "five", "six")
_NOUN = r"(?:keyword |positional |optional |required )*(?:argument|parameter|kwarg|keyword|arg|param)s?"
_TAKES = lazy(
    r"(?: function| method)?(?: (?:in|from) `[^`]++`| \(`[^`]++`\))?,?(?: which)?(?: already| currently| must| should"
    r"| now| also)*"
    r" (?:takes?|accepts?|expects?|has|gains?) (?P<rest>.*)"
)
_COUNTED = lazy(rf"(?:exactly |only )?({'|'.join(_COUNTS)}|a single|\d) (?:argument|parameter)s?\b")
_LISTED = lazy(
    rf"(?:(?:an?|the|new|optional|both) ){{0,4}}(?P<first>{_NOUN},? )?"
    rf"(?P<names>`[a-z_]\w*+[^`(.]*+`(?:(?:,|,? and)(?: an?)? `[a-z_]\w*+[^`(.]*+`)*+)(?P<last> (?:{_NOUN}|flag))?"
)
_TYPES = ("str", "int", "float", "bool", "list", "dict", "bytes", "string", "number", "boolean", "tuple", "set")


@frozen
class Takes:
    arguments: tuple[str, ...] = ()  # as written between the brackets
    whole: bool = False  # given as the signature, so nothing is left out
    names: tuple[str, ...] = ()  # parameters that it is said to have, among others
    count: int | None = None


def stated_parameters(named: Named) -> Takes | None:
    token = named.token
    if named.use in (Use.EXAMPLE, Use.ABSENT, Use.MADE, Use.NEW):
        return None
    if token.arguments:
        typed = all(re.match(r"[*/]$|\W*self$|\**\w+\??: ?[A-Za-z&(\[]", each) for each in token.arguments)
        said = (
            re.search(r"\b(?:signature|declared as|defined as)\b[^.;]{0,40}$", named.before)
            or named.noun == "signature"
        )
        return Takes(token.arguments, whole=token.declaration or "*" in token.arguments or typed or bool(said))
    takes = _TAKES.match(" ".join(("x" + named.sentence.text[token.end : token.end + 400]).split()), 1)
    if not takes:
        return None
    if counted := _COUNTED.match(takes["rest"]):
        word = counted[1].replace("a single", "one")
        return Takes(count=int(word) if word.isdigit() else _COUNTS.index(word))
    if bracketed := re.match(r"`\(([^`()]*)\)`", takes["rest"]):
        return Takes(tuple(each.strip() for each in bracketed[1].split(",") if each.strip()), whole=True)
    listed = _LISTED.match(takes["rest"])
    if not listed or not (
        listed["first"] or listed["last"] or re.search(r"\b(?:take|accept)", takes[0][: takes.start("rest")])
    ):
        return None
    names = tuple(name for name in re.findall(r"`(\w++)[^`]*+`", listed["names"]) if name not in _TYPES)
    return Takes(names=names) if names else None
