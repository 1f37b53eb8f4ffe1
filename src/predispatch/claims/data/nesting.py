"""What a packet says in words of a JSON, YAML or TOML file: its envelope and its keys."""

import re
from collections.abc import Iterator

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, Said, compiled
from predispatch.claims.data.kinds import KeysClaim, Readings, SampleClaim
from predispatch.claims.data.names import column_like, list_at, quoted_names, real_columns
from predispatch.claims.data.tokens import FILE, NAME, NAMES, NUMBER
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy

_KEY = r"(?:keys?|fields?|propert(?:y|ies)|members?|attributes?|columns?)"
_HOLDER = r"(?:arrays?|lists?|objects?|envelope|wrapper|mapping|section|block)"
_TOP = r"(?:top[- ]level|root|outer(?:most)?)"
_A = rf"(?:(?:an?|the|its|their|these|only|just|both|single|following|nested|own|{NUMBER}) )*"
_HAS = (
    r"(?:has|have|holds?|contains?|carr(?:y|ies)|includes?|gives?|provides?|with|having|holding|containing"
    r"|consists? of)"
)
_RECORDS = r"(?:records|entries|elements|items|objects|rows|lines|dicts)"
_NOT_NAMES = lazy(
    r"json|yaml|toml|single|same|one|top-level|root|outer|nested|string|separate|own|first|plain|bare|flat|the|an?"
    r"|\w+ed"
)
_SUBSCRIPTS = lazy(r"""\[["']([^"']+)["']\]""")


def nesting(clause: Clause) -> Iterator[Readings]:
    taken: set[str] = set()
    for finder in (_inside, _enveloped, _of_records, _anywhere):
        for said, names, fields in finder(clause):
            fresh = [
                name.removesuffix(":")
                for name in names
                if name not in taken and re.fullmatch(r"[\w$@.\[\]*/: -]+", name)
            ]
            taken.update(names)
            if fresh and said.document and not stance.illustrated(said.before):
                yield from said.claims(KeysClaim, keys=tuple(fresh), sure=not said.topic.rival, **fields)
    yield from _wholes(clause)
    yield from _in_code(clause)


_Found = tuple[Said, list[str], dict[str, object]]


def _inside(clause: Clause) -> Iterator[_Found]:
    """ "`lat` and `lon` are nested under `location`"."""
    for said in clause.stated(
        rf"(?P<keys>{NAMES})(?: {_KEY})?(?: (?:is|are|sits?|lives?))?(?: nested)? (?:under|inside"
        rf"|within) {_A}(?P<under>{NAME})",
        rf"(?P<under>{NAME}) (?:(?:object|mapping|section|block) (?:that |which )?{_HAS}"
        rf"|(?:is|holds) an object {_HAS}) {_A}(?:{_KEY} )?(?P<keys>{NAMES})",
    ):
        yield said, quoted_names(clause, said.found["keys"]), {"under": said.value("under"), "level": "any"}


def _enveloped(clause: Clause) -> Iterator[_Found]:
    for said in clause.stated(
        rf"\b{_TOP} (?:{_KEY}|{_HOLDER})(?: (?:of|in) (?:the )?\w+)?(?: (?:is|are|named|called"
        rf"|{_HAS}))?[:,]? {_A}(?:{_KEY} )?(?P<keys>{NAMES})",
        rf"\b{_TOP} (?P<keys>{NAMES}|\w+(?= key\b))",
        rf"(?P<keys>{NAMES})(?: {_KEY})? (?:(?:is|are|sits?) )?at the (?:top|root)\b",
        rf"\bat the (?:top level|root)[,:]? (?:\w+ ){{0,3}}?{_A}(?:{_KEY} )?(?P<keys>{NAMES})",
        rf"(?P<keys>{NAME}) (?:envelope|wrapper)",
        rf"\b(?:envelope|wrapper)(?: object)?,? (?:{_HAS}|whose|of|keyed) {_A}(?:{_KEY} )?(?:are "
        rf"|is )?(?P<keys>{NAMES})",
        rf"(?:{FILE}|\bfile|\bit|\bdocument) is {_A}(?:json )?(?:object|mapping|dict\w*),? (?:{_HAS}"
        rf"|whose) {_A}(?:{_KEY} )?(?:are |is )?(?P<keys>{NAMES})",
    ):
        names = _names(said)
        of_each = re.search(r"\b(?:each|every|per)\b", said.before)
        yield said, names, {"level": "record" if of_each else "top"}


def _names(said: Said) -> list[str]:
    word = said.cased("keys")
    return quoted_names(said.clause, word) or ([] if _NOT_NAMES.fullmatch(word.lower()) else [word])


def _of_records(clause: Clause) -> Iterator[_Found]:
    for said in clause.stated(
        rf"\b(?:each|every)(?: of (?:them|which|the \w+))?(?: \w+){{0,2}}?(?: (?:of"
        rf"|in) (?:the )?\w+)? (?:is an? (?:json )?object )?{_HAS} {_A}(?P<noun>{_KEY}:? )?",
        rf"\b{_RECORDS}(?: (?:of|in) (?:the )?\w+)?,? (?:that |which |all )?{_HAS} {_A}(?P<noun>{_KEY}:? )?",
        rf"\b(?:record|entry|item|element)(?:'s)? (?P<noun>{_KEY})(?: are|:) ",
    ):
        names, bare, _ = list_at(clause, said.found.end())
        if bare and not (said.found["noun"] and len(names) > 1):
            names = [name for name in names if "_" in name and " " not in name]
        elif bare:
            names = [name if "_" in name else column_like(name, real_columns(said)) or name for name in names]
        if " or " not in said.after[:40]:
            yield said, names, {"level": "any" if re.search(r"nested|inside|within|under", clause.text) else "record"}


def _anywhere(clause: Clause) -> Iterator[_Found]:
    for said in clause.stated(rf"\b(?:has|have|with|is) no (?:{_TOP} )?(?P<keys>{NAMES}) (?:{_KEY}|{_HOLDER})"):
        yield said, _names(said), {"level": "top", "intent": Intent.ABSENT}
    for said in clause.stated(
        rf"(?P<keys>{NAMES}) (?:{_KEY}|{_HOLDER})\b",
        rf"\b{_KEY}(?: (?:is|are|named|called))?:? (?P<keys>{NAMES})",
        rf"\b(?:array|list|object) (?:named|called|at) (?P<keys>{NAMES})",
        rf"\bthe (?:array|list) (?:you want|we need|to read|of \w+) is (?P<keys>{NAME})",
        rf"\b(?:under|beneath|(?:nested|wrapped|(?:wraps|keeps|holds|stores|nests|lists) \w+(?: \w+)?|sits?|lives?"
        rf"|stored|kept|found|listed|are) (?:in"
        rf"|inside|within|at)|unwrap) {_A}(?P<keys>{NAME})",
        r"\b(?:under|inside|in) (?:an?|the) (?P<keys>\w+) key\b",
        r"\bunder (?:an?|the) key (?:named |called )?(?P<keys>\w+)(?=$|[.,])",
    ):
        # Code has keys and fields too, so the words must tie these to the file.
        tied = compiled(
            rf"{FILE}|\b(?:file|json|yaml|document|payload|its?|{_RECORDS}|record|data|array|list)\b"
        ).search(clause.text)
        is_value = re.search(rf"{NAME} $", said.before) and not compiled(NAME).match(said.found[0])
        if (tied or clause.phrase.part or clause.reading.packet.native) and not is_value:
            yield said, _names(said), {"level": "any"}


def _wholes(clause: Clause) -> Iterator[Readings]:
    subject = rf"(?:{FILE}(?:,? which)?|\bfile|^it|\bdocument|\bjson|\b{_TOP}(?: value| element| structure)?)"
    for said in clause.stated(
        rf"{subject}(?: is|:) {_A}(?:(?:bare|plain|flat|json|{_TOP}) )*(?P<top>array|object)\b",
        rf"{subject}(?: is|:| holds| contains) {_A}(?:(?:bare|plain|flat|json|{_TOP}) )+(?P<top>array|list|object"
        rf"|dict|mapping)\b(?!.*\b(?:under|inside|per line)\b)",
        rf"{FILE}(?:,| [-–—]| ?\() ?an? (?:(?:bare|plain|flat|json|{_TOP}) )*"
        r"(?P<top>array|(?<!an )object|(?<!a )list)\b(?!.*\b(?:under|inside|per line)\b)",
        r"\b(?P<top>no|without an?) (?:envelope|wrapper)\b",
        r"\b(?:in|inside|has|with) an? (?:\w+ )?(?P<top>envelope)\b",
    ):
        top = "object" if said.found["top"] in ("object", "dict", "mapping", "envelope") else "array"
        if said.document and not re.search(r"\b(?:each|every|per)\b", said.before) and "per line" not in said.after:
            yield from said.claims(
                KeysClaim, top=top, sure=not said.topic.rival and said.found["top"][:2] not in ("no", "wi")
            )
            return


def _in_code(clause: Clause) -> Iterator[Readings]:
    """`{"data": [...]}`, `payload["data"]` and `$.data.items`."""
    for said in clause.stated(NAME):
        code = said.value(0)
        if not said.document:
            continue
        shown = re.search(
            r"(?:\b(?:is|like|as|shape|form|structure|layout|envelope|wrapped in|inside|array of|list of)(?: an?| the"
            r"| of)?|:) ?\(?$",
            said.before,
        )
        if code[:1] in ("{", "[") and "{" in code and (shown or re.match(r" (?:envelope|wrapper)", said.after)):
            record = re.search(
                rf"\b(?:each|every|record|entry|line|{_RECORDS}) (?!.{{0,300}}(?:wrap|envelope|inside))"
                rf"|(?:array|list) of",
                said.before,
            )
            valued = re.search(rf"{NAME}(?: \w+){{0,2}}:? $", said.before)
            yield from said.claims(
                SampleClaim, sample=code, level="record" if record or valued else "any", sure=not said.topic.rival
            )
        elif code.startswith("$.") or (
            _SUBSCRIPTS.search(code) and re.search(r"\b(?:read|iterat|loop|tak|from|at|in|under|are)", said.before)
        ):
            path = ".".join(_SUBSCRIPTS.findall(code)) or code
            sure = not said.topic.rival and bool(clause.search(FILE) or clause.reading.packet.native)
            yield from said.claims(KeysClaim, keys=(path,), level="any", sure=sure)
