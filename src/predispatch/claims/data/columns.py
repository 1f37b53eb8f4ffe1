"""What a packet says of a file's columns."""

import re
from collections.abc import Iterator

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, Said, clauses_of, compiled
from predispatch.claims.data.kinds import ColumnsClaim, Readings
from predispatch.claims.data.names import column_like, labels, list_at, quoted_names, real_columns, singular, spaced
from predispatch.claims.data.tokens import FILE, NAME, NAMES, NUMBER, number_of
from predispatch.claims.reading import Reading
from predispatch.core.claim import Intent

_NOUN = r"(?:column (?:names|headers|headings)|columns?|fields?|headers?(?: row| line)?|schema|variables)"
_OPENS = (
    rf"(?:(?P<count>{NUMBER}) )?\b(?P<noun>{_NOUN})(?: (?:of|in) (?:the file|{FILE}))?(?:,? in (?:this "
    rf"|that )?order,?)?"
    r"(?P<link> (?:is|are|reads?|includes?|lists?|names|has|contains?|named|called|for|of|like|such as)\b)?"
    r"(?: (?:exactly|only|just|as follows|the following|these))?(?P<colon>:|,| [-–—]| ?\()? ?(?:the |an? )?"
)
_HAS = (
    r"\b(?:has|have|holds?|contains?|carr(?:y|ies)|gives?|provides?|lists?|includes?|records?|with|consists? of"
    r"|comes? with|are|is)"
)
_DESCRIBES = (
    rf"(?:{_HAS}|\bits|\bwhose|^the|^)(?: (?:the|these|an?|only|exactly|just|following|separate|both|same))* ?$"
)
_RESHAPES = (
    r"\b(?:pivot|reshap|unstack|spread|widen|transpos|dcast|crosstab)\w*|\bto wide\b"
    r"|\b(?:into|becomes?) (?:\w+ ){0,3}columns?\b"
)
_READ = r"\b(?:read|take|sum|select|get|pull|extract|load|parse|use|keep|average|total|fetch|copy)s?"


def columns(clause: Clause) -> Iterator[Readings]:
    taken: set[str] = set()
    for finder in (_opened, _named_after, _absent, _unmarked):
        for said, names, fields in finder(clause):
            fresh = [name for name in names if name not in taken]
            taken.update(names)
            if (fresh or fields.get("count")) and not said.document:
                yield from _claims(said, names if fields.get("exact") else fresh, fields)


_Found = tuple[Said, list[str], dict[str, object]]


def _claims(said: Said, names: list[str], fields: dict[str, object]) -> Iterator[Readings]:
    clause = said.clause
    if not (fields.pop("described", False) and not said.topic.rival):
        # The packet only uses these columns, so it may be speaking of the data after a step of its own.
        made = _made(clause.reading)
        pivots = labels(said) if _pivots(clause.reading) else {}
        names = [name for name in names if name not in made and singular(spaced(name)) not in pivots]
        if not clause.lexicon.paths(clause.text) and said.topic.each:
            names = [name for name in names if name in real_columns(said) or name not in _known(clause.reading)]
        if not names:
            return
    sure = not re.search(r"table|frame|column|view|schema|\brows?\b.{0,200}\bwith|" + NAME, said.topic.rival)
    yield from said.claims(ColumnsClaim, columns=tuple(names), sure=sure, **fields)


def _opened(clause: Clause) -> Iterator[_Found]:
    """ "The columns are a, b and c"."""
    for said in clause.stated(_OPENS):
        found, link = said.found, (said.found["link"] or "").strip()
        names, bare, rest = list_at(clause, found.end())
        described = bool(compiled(_DESCRIBES).search(said.before) or compiled(FILE).search(found[0] + said.before[-4:]))
        marked = link in ("named", "called", "are", "is", "reads") or found["colon"] == ":"
        names = _as_columns(said, names, marked and described, link == "for") if bare else names
        singular_noun = found["noun"] in ("column", "field")
        if singular_noun and (
            link in ("is", "has", "of", "for", "like", "such as") or link.startswith(("cont", "incl")) or found["colon"]
        ):
            names = [] if link != "for" and not (described and found["colon"] == ":") else names
        if link == "for" and not bare:
            names = [name for name in names if name not in real_columns(said)]  # "a column for each `year`" is a layout
        if re.search(rf"{NAME} $", said.before) or (found["noun"].startswith("field") and not described):
            names = []
        whole = described and (
            found["count"]
            or link in ("are", "is", "reads")
            or re.search(r"exactly|only|just", said.before[-20:] + found[0])
        )
        whole = (
            whole
            and not singular_noun
            and not re.match(r"\W*(?:among|and|plus|etc|follow|then|as well|…)|,? ?\.\.\.", rest)
        )
        count = number_of(found["count"]) if found["count"] and found["noun"] == "columns" and _counts(said) else None
        whole = whole and (count or not found["count"])
        ordered = bool(names and re.search(r"\bin (?:this |that )?order\b", clause.text))
        yield (
            said,
            names,
            {"exact": bool(whole and len(names) > 1), "ordered": ordered, "count": count, "described": described},
        )


def _counts(said: Said) -> bool:
    whole = re.search(
        r"(?:\b(?:has|have|with|are|contains?|holds?|and|by|its)|[(,:×])(?: exactly| only| just| these)? ?$",
        said.before,
    )
    return bool(whole) and not re.match(
        r" ?(?:for|of|that|which|per|with|holding|we|you|to)\b", said.clause.text[said.found.end("noun") :]
    )


def _as_columns(said: Said, names: list[str], marked: bool, loose: bool) -> list[str]:
    """Bare words may be names, or only descriptions. Those that may be either are left out."""
    real = real_columns(said)
    meant = [column_like(name, real) if "_" not in name or name in real else None for name in names]
    if len(names) < 2 and not any("_" in name for name in names):
        return []
    if loose or not (marked or any(meant) or any("_" in name for name in names)):
        values = labels(said)
        return [
            each
            for name, column in zip(names, meant, strict=True)
            if (each := column or values.get(singular(spaced(name))))
        ]
    return [column or name for name, column in zip(names, meant, strict=True)]


def _named_after(clause: Clause) -> Iterator[_Found]:
    """ "Its `a` and `b` columns"."""
    for said in clause.stated(
        rf"(?P<names>{NAMES}),? (?:(?:is|are|as) (?:\w+ ){{0,3}}?)?(?P<noun>columns?|fields?)\b",
        r"\b(?:an?|the|its|separate) (?P<names>\w+(?:(?:,| and|, and)(?: an?| the)? \w+){0,20}) (?P<noun>columns?)\b",
    ):
        names, bare, _ = list_at(clause, said.found.start("names"))
        described = bool(compiled(_DESCRIBES).search(said.before.rstrip()) and said.before.strip() not in ("", "the"))
        if bare:
            snake = [name for name in names if "_" in name]
            names = snake or (_as_columns(said, names, False, True) if len(names) > 1 else [])
        if said.found["noun"].startswith("column") or described or compiled(FILE).match(said.after[4:].strip()):
            yield said, names, {"described": described}


def _absent(clause: Clause) -> Iterator[_Found]:
    for said in clause.stated(
        rf"\b(?:has|have|is|are|with) no (?:({NAMES}) columns?|columns? (?:named |called )?({NAMES}))"
    ):
        yield said, quoted_names(clause, said.found[1] or said.found[2]), {"intent": Intent.ABSENT, "described": True}


def _unmarked(clause: Clause) -> Iterator[_Found]:
    """Names that nothing calls columns, but that stand in a list with real ones, or are read from the file."""
    for said in clause.stated(NAMES):
        names, real = quoted_names(clause, said.found[0]), real_columns(said)
        if (
            stance.illustrated(said.before)
            or not all(re.fullmatch(r"\w[\w %.-]*", name) for name in names)
            or " or " in said.found[0]
        ):
            continue
        row = re.search(
            rf"(?:\b(?:each|every) (?:row|line|record)|\brows|\brecords)(?: (?:of|in) \w+)? {_HAS[2:]}(?: the"
            rf"| an?)?:? $",
            said.before,
        )
        read = re.search(rf"{_READ}(?: the)? $", said.before) and compiled(rf"(?: \w+)? (?:from|in|of) {FILE}").match(
            said.after
        )
        holds = re.search(rf"{FILE} (?:has|provides|gives|carries)(?: the)?:? $", said.before) and not set(names) & set(
            labels(said).values()
        )
        if len(names) > 1 and (any(name in real for name in names) or holds or (row and not said.topic.rival)):
            if not re.search(r"\b(?:join|merg|match|key)", clause.text):
                yield said, names, {"described": bool(re.search(rf"{_HAS}(?: the| an?)?:? $", said.before))}
        elif re.search(
            rf"{FILE} (?:stores|keeps|holds|has|gives)\b.{{0,99}}\b(?:count|number|total)s?\b.{{0,99}} in $",
            said.before,
        ):
            yield said, names, {}
        elif read and not re.match(r" (?:table|sheet|tab|rows?)\b", said.after):
            values = labels(said) if len(names) == 1 else {}
            yield said, [name for name in names if singular(spaced(name)) not in values], {}


def _pivots(reading: Reading) -> bool:
    return reading.ground.memo(("data pivots", reading), lambda: _reshapes(reading))


def _reshapes(reading: Reading) -> bool:
    """Whether the packet has a step that turns values into columns."""
    steps = ((each, found) for each in clauses_of(reading) if (found := each.search(_RESHAPES)))
    return any(not stance.denied(each.text[: found.start()], each.text[found.end() :]) for each, found in steps)


def _made(reading: Reading) -> set[str]:
    """The names that the packet gives to things of its own making."""
    makes = compiled(r"\b(?:add|creat|deriv|comput|calculat|renam|new\b|call(?:ed)? it|becomes?\b|as\b|into\b|map)")
    return reading.ground.memo(
        ("data names made", reading),
        lambda: {
            each.lexicon.value(letter)
            for each in clauses_of(reading)
            if (found := makes.search(each.text))
            for letter in compiled(NAME).findall(re.split(r"\b(?:from|by|of)\b", each.text[found.end() :])[0])
        },
    )


def _known(reading: Reading) -> set[str]:
    """The columns of every file that the packet names."""
    everything = (said for each in clauses_of(reading) for said in each.stated(FILE, denials=True))
    return reading.ground.memo(
        ("data columns", reading), lambda: {name for said in everything for name in real_columns(said)}
    )
