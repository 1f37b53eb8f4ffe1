"""What a packet says of a column's values, and of how missing ones are written."""

import re
from collections.abc import Iterator

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, Said, compiled
from predispatch.claims.data.kinds import NullsClaim, Readings, ValuesClaim, ValueType
from predispatch.claims.data.names import column_for, column_meant, labels, list_at, real_columns, singular, spaced
from predispatch.claims.data.tokens import FILE, NAME, NAMES, WORD

_TYPES: dict[ValueType, str] = {
    "iso date": r"iso(?:[- ]?8601)?(?:[- ]formatted)? (?:date|timestamp|datetime)s?|yyyy-mm-dd",
    "integer": r"int(?:eger|32|64)?s?|whole numbers?|bigint",
    "number": r"numeric|numbers?(?! of)|(?:float(?:32|64)?|double|real)s?|decimals?(?![- ](?:comma|point|mark))",
    "date": r"dates?(?! of)|timestamps?|datetimes?",
    "boolean": r"bool(?:ean)?s?",
    "text": r"str(?:ing)?s?",
}
_COLUMN = rf"(?:\b(?:column|field) )?\b(?P<column>{WORD})(?: (?:column|field))?(?: (?:of|in) (?:the file|{FILE}))?"
_IS = r"(?:,? which)?(?: values)?(?: (?:is|are|holds?|contains?|has|takes?|uses|stores)\b|:| [-–—]| ?\()"
_PLAIN = (
    r"(?:(?:an?|the|always|all|only|plain|of type|stored as|given as|written as|in|positive|non-negative|unique"
    r"|\w+-digit) )*"
)
_MISSING = r"(?:missing|null|nulls|suppressed|unavailable|unknown|absent|withheld|no[- ]data|not available|gaps?)"
_CELLS = r"(?: (?:values?|cells?|data|entries|entry|counts?|figures?|numbers?|readings?|observations?|fields?))"
_EMPTY = r"(?:left )?(?:empty|blank)"
_AMOUNT = rf"-?\d+(?:\.\d+)?(?!,?\d)|{NAME}"


def values(clause: Clause) -> Iterator[Readings]:
    yield from _types(clause)
    yield from _ranges(clause)
    seen = set()
    for said in clause.stated(
        rf"\b(?:values|labels|codes|categories|levels) (?:of|in|for) (?:the )?{_COLUMN} (?P<cue>are|include):? ",
        rf"{_COLUMN}{_IS} ?(?:always |only )?(?P<cue>one of|either|coded(?: as)?"
        rf"|(?:the |only |\w+ )?(?:values?|labels|codes|categories))?:? ?\(?",
        rf"\b(?:where|whose|with|filter(?:ed)? (?:on|to|by)) (?:the )?{_COLUMN} (?P<cue>is|==?|equals|equal to|set to"
        rf"|of) ",
    ):
        column = _column(said)
        names, bare, rest = list_at(clause, said.found.end())
        filters = bool(re.search(r"\b(?:where|whose|when|filter\w*)\b", said.before + said.found[0]))
        if bare:
            names = _bare_values(said, names, filters)
        elif any(name in real_columns(said) or _type_in(name.lower()) for name in names) or (
            len(names) < 2 and not filters
        ):
            continue
        if (
            not column
            or not names
            or (column, *names) in seen
            or re.match(r" ?(?:for|when|if|where|as|in some|means)\b", rest)
        ):
            continue
        seen.add((column, *names))
        listing = clause.text[said.found.start() : len(clause.text) - len(rest)]
        cue = re.search(r"\b(?:one of|either|or|only|always|coded|takes?|are|values:)(?!\w)", listing)
        closed = cue and not filters and not re.match(r"\W*(?:among|etc|and|or|…|plus|except)|,? ?\.\.\.", rest)
        yield from said.claims(
            ValuesClaim, column=column, values=tuple(names), exact=bool(closed), sure=not said.topic.rival or filters
        )


def _column(said: Said) -> str | None:
    name, real = said.value("column"), real_columns(said)
    return column_for(name, real) if name in real or spaced(name) in map(spaced, real) else None


def _bare_values(said: Said, names: list[str], filters: bool) -> list[str]:
    """Bare words are values where one of them really is, or where they are plainly codes."""
    if (
        len(names) < 2
        or filters
        or not _column(said)
        or any(re.fullmatch(rf"{_MISSING}|{_EMPTY}", each) for each in names)
    ):
        return []
    known = labels(said)
    meant = [known.get(singular(spaced(name))) for name in names]
    codes = said.found["cue"] and all(name.isupper() or name.isdigit() for name in names)
    cued = said.found["cue"] or said.found[0].endswith("values: ") or " or " in said.after
    return [value or name for name, value in zip(names, meant, strict=True)] if codes or (cued and any(meant)) else []


def _type_in(text: str) -> ValueType | None:
    return next((name for name, pattern in _TYPES.items() if compiled(f"(?:{pattern})").fullmatch(text)), None)


def _types(clause: Clause) -> Iterator[Readings]:
    kind = rf"(?P<type>{'|'.join(_TYPES.values())}|{NAME})\b(?! or\b| ?/|-| \w+ or\b)"
    for said in clause.stated(
        rf"{_COLUMN}{_IS} ?{_PLAIN}{kind}",
        rf"\b{kind} (?:column|field) (?P<column>{WORD})",
        rf"\b(?:an?|the) {kind} (?P<column>{NAME})",
    ):
        column, named = _column(said), _type_in(said.value("type").lower())
        if column and named and not re.search(r"\b(?:except|unless|apart|mostly|usually|or)\b", said.after):
            yield from said.claims(ValuesClaim, column=column, type=named, sure=not said.topic.rival)


def _ranges(clause: Clause) -> Iterator[Readings]:
    verb = r"(?:(?:ranges?|runs?|goes|go|lies?|spans?|is|are|covers?|always|values) )+"
    for said in clause.stated(
        rf"{_COLUMN}:? {verb}(?:from |between )?(?P<least>{_AMOUNT})(?: to | and | through |[–-])(?P<most>{_AMOUNT})"
    ):
        column = _column(said) or column_for(said.value("column"), real_columns(said))
        ends = said.value("least"), said.value("most")
        spans = " and " not in said.found[0] or "between" in said.found[0]
        if (
            column
            and spans
            and all(re.fullmatch(r"-?\d+(?:\.\d+)?", each) for each in ends)
            and not re.match(r" ?(?:%|[a-z]+s\b)", said.after)
        ):
            yield from said.claims(
                ValuesClaim, column=column, least=float(ends[0]), most=float(ends[1]), sure=not said.topic.rival
            )


def nulls(clause: Clause) -> Iterator[Readings]:
    marker = rf"(?P<markers>{NAMES}|{_EMPTY}|n/a\b|na\b|nan\b|-9+\b|(?:dash|hyphen)(?:es|s)?\b)"
    written = r"(?:(?:written|shown|given|\w+ed) )"
    for said in clause.stated(
        rf"\b{_MISSING}{_CELLS}?(?: in(?: \w+){{1,3}}?)?(?: (?:is|are|appears?|shows?(?: up)?|reads?|uses?|holds?)"
        rf"|:) {written}?(?:(?:as|with|by) )?(?:an? |the (?:string|marker|text|value) )?{marker}",
        rf"{marker}(?: (?:cells?|strings?|fields?))? (?:marks?|means?|denotes?|indicates?|stands? for|represents?"
        rf"|signals?|for|as|is used for) (?:an? |the )?{_MISSING}",
        rf"\b(?:null|missing(?:[- ](?:value|data))?|na|no[- ]data) (?:marker|sentinel|token|code|placeholder)s?(?: is"
        rf"| are|:)? {marker}",
    ):
        written_as = [clause.lexicon.value(each) for each in compiled(NAME).findall(said.found["markers"])]
        word = said.cased("markers")
        markers = written_as or ["" if re.fullmatch(_EMPTY, word.lower()) else "-" if word[0] in "dh" else word]
        markers += [""] * bool(re.match(rf",? or (?:are |an? )?{_EMPTY}", said.after))
        # `None` and `NaN` are as often what the loader is to make of them.
        sure = not (said.topic.rival and set(markers) & {"None", "NaN", "NULL", "null"}) and not said.document
        if not set(markers) & set(real_columns(said)):
            yield from said.claims(
                NullsClaim, markers=tuple(each.strip("\"'") for each in markers), column=column_meant(said), sure=sure
            )
    for said in clause.stated(
        r"\b(?:no|without(?: any)?) (?:(?:missing|null|empty|blank)(?: or \w+)? (?:values|cells|data|entries|fields)"
        r"|nulls|blanks)\b",
        r"\b(?:never (?:empty|blank|null|missing)|always (?:present|filled|populated|set)|fully populated)\b",
        r"\b(?:no (?:value|cell|field)s? (?:is|are) (?:missing|empty|blank|null)"
        r"|(?:every|each) (?:cell|field) is (?:filled|populated))\b",
        rf"{NAME}(?: is|:)(?: \w+,)? (?:not|non)[- ]null\b",
    ):
        column = column_meant(said)
        whole = (
            not compiled(NAME).search(clause.text)
            and not re.match("never|always", said.found[0])
            and not re.match(r" (?:in|for) (?!the file)[a-z]", said.after)
        )
        if (
            (column or whole)
            and not stance.illustrated(said.before)
            and not re.search(r"except|apart|other than|only", said.after)
        ):
            yield from said.claims(NullsClaim, column=column, sure=not said.topic.rival)
