"""What a packet says of how rows relate: keys, long against wide, complete grids and joins."""

import re
from collections.abc import Iterator

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, Said, compiled
from predispatch.claims.data.kinds import GridClaim, JoinClaim, LayoutClaim, Readings, UniqueClaim
from predispatch.claims.data.names import column_for, columns_in, list_at, quoted_names, real_columns
from predispatch.claims.data.tokens import FILE, NAME, NAMES, WORD

_ROW = r"(?:row|record|line|entry|observation)"
_KEY = rf"(?P<key>\(?{NAMES}\)?|{WORD})(?: (?:columns?|fields?|values?|pairs?|combination))?(?: (?:of|in) {FILE})?"
# After these, "keyed by" tells of the place that the rows go to.
_LOADS = r"\b(?:load|insert|upsert|import|merg|combin|stor|put|dict|map|lookup|index|cache)\w*"


def keys(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(
        rf"{_KEY}(?: together)?(?:,? which)?(?: (?:is|are|forms?|makes? up)|:| ?\() ?(?:\w+, )?(?:the |an? "
        rf"|its )?(?:unique|(?:primary|natural|composite) key|key\b(?! (?:to|for|that)))",
        rf"{_KEY}(?: together)? (?:uniquely identif|identif(?:y|ies) (?:an?|each|every|one) {_ROW}|never repeats"
        rf"|has no duplicates)",
        rf"\b(?:each|every) {_KEY} (?:appears|occurs|is listed|has) (?:exactly |only |just )?(?:once|one {_ROW}"
        rf"|a single {_ROW})",
        rf"\b(?:no (?:duplicated?|repeated)|no two {_ROW}s (?:share|have)(?: an?| the same)?"
        rf"|(?:has|have|by) a unique) {_KEY}",
    ):
        if not re.match(
            r"\w*(?: only)? (?:within|per|for|in each|in every|across|among|together with"
            r"|(?:in|on) (?:a|any|the) (?!file))",
            said.after,
        ):
            yield from _unique(said, quoted_names(clause, said.found["key"].strip("()")) or [said.cased("key")])
    for said in clause.stated(
        rf"\b(?:one|a single|an?) {_ROW} (?:per|for each|for every) ",
        rf"\b(?:each|every) {_ROW}(?: (?:of|in) \w+)? (?:is|represents|describes|corresponds to) (?:one|a single|an?) ",
        r"\b(?:keyed (?:by|on)|unique (?:by|on|per)|identified by|(?:primary|unique|natural) key(?: is|:)"
        r"|^key:) (?:the |its )?\(?",
    ):
        if "key" in said.found[0] and (said.document or re.search(_LOADS, said.before)):
            continue
        names, _, rest = list_at(clause, said.found.end())
        while more := re.match(r",? (?:per|(?:and |in |for )+(?:each|every)) ", rest):
            others, _, rest = list_at(clause, len(clause.text) - len(rest) + more.end())
            names += others or ["?"]
        if re.match(
            rf"(?: (?:pair|combination|column)s?)?(?:$|[.,:;)]| \(| [-–—]"
            rf"| (?:with|and (?:an?|one|the|has|is|uses|no|\w+ columns)|holding|giving|in {FILE})\b)",
            rest,
        ):
            names = [re.sub(r" (?:pair|combination)$", "", name) for name in names]
            yield from _unique(
                said, names, sure=not said.found[0].startswith(("a row", "a record", "a line", "an ", "each", "every"))
            )


def _unique(said: Said, names: list[str], sure: bool = True) -> Iterator[Readings]:
    real, quoted = real_columns(said), set(said.clause.lexicon.names)
    meant = [column_for(name, real) or (name if name in quoted and not said.document else None) for name in names]
    if meant and all(meant):
        # A name that the file lacks may be the key of something else, unless the file is named right here.
        sure = sure and not said.topic.rival and (set(meant) <= set(real) or bool(said.clause.search(FILE)))
        yield from said.claims(UniqueClaim, columns=tuple(meant), sure=sure)


def layouts(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(
        r"\b(?:one|an?|a separate|separate|its own) (?:\w+ )??columns? (?:per|for each|for every) (\w+(?: \w+)?)",
        r"\b(?:each|every) (\w+(?: \w+)?) (?:has|gets|is|in|as|occupies|sits in) (?:in )?(?:its own|a separate|a"
        r"|one) column",
        r"\b(\w+) (?:are |run |spread |laid out |go )*(?:as|across|along|in separate) (?:the )?columns\b",
    ):
        by = " ".join(map(clause.lexicon.value, said.cased(1).split()))
        if not said.document:
            yield from said.claims(
                LayoutClaim,
                layout="wide",
                by=re.sub(r" (?:and|in|with|of|from|so|that)$", "", by),
                sure=not said.topic.rival,
            )
            return
    for said in clause.stated(
        r"(?<!to )\b(wide|long)[- ](?:format|form|layout|table|file|csv|shaped?)\b",
        r"(?:\b(?:is|are|comes?)(?: already| laid out| stored)?|\b(?:layout|format|shape):) (wide|long|pivoted)(?=$"
        r"|[.,:;(]| \(| and| with| [-–—])",
    ):
        if not said.document and not re.search(r"\bto (?:an? |the )?$", said.before):
            yield from said.claims(
                LayoutClaim, layout="long" if said.found[1] == "long" else "wide", sure=not said.topic.rival
            )
            return


def grids(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(
        r"\b(?:complete|full|balanced|dense)(?: [^ ]+){0,5}? (?:grid|panel|matrix|cross[- ](?:product|join)"
        r"|cartesian product)",
        r"\b(?:grid|panel|matrix)(?: [^ ]+){0,6}? is (?:complete|full|balanced)",
        r"\b(?:every|each|all)(?: [^ ]+){0,4}? (?:combinations?"
        r"|pairs?)\b(?=.*\b(?:present|appears?|occurs?|exists?|there|covered|has a|have a)\b)",
        rf"\b(?:(?<!one ){_ROW} for|has|covers|contains) (?:every|all) (?:possible )?(?:[^ ]+ ){{0,3}}?(?:combination"
        rf"|pair)",
        r"\bno (?:missing (?:rows|combinations|pairs)|(?:[^ ]+ ){0,3}?(?:combination|pair|row)s? (?:is|are) missing)",
        r"\b(?:every|each|all) (?P<axes>\w+(?: \w+)? (?:has|have|appears?|occurs?|is|are"
        r"|reports?)\b[^,.]{0,40}?\b(?:every|each|all|both) .*)",
        rf"\b(?:an? |one ){_ROW} for every (?P<axes>.*)",
    ):
        columns = columns_in(said, said.found.groupdict().get("axes") or clause.text)
        if re.search(r"\b(?:except|apart|at most|that (?:has|occurs|exists)|with data)\b", clause.text):
            return
        if len(columns) > 1 or ("axes" not in said.found.groupdict() and (not said.document or "grid" in clause.text)):
            yield from said.claims(
                GridClaim, columns=tuple(columns) if len(columns) > 1 else (), sure=not said.topic.rival
            )
            return


def joins(clause: Clause) -> Iterator[Readings]:
    named = clause.lexicon.paths(clause.text)
    pair = named if len(named) > 1 else tuple(dict.fromkeys((*clause.topic.paths, *named)))
    if len(pair) != 2:
        return
    value, column = clause.lexicon.value, r"(?: (?:column|field|key|values?))?"
    sided = (
        rf"(?P<all>\b(?:every|each|all(?: the)?) )?(?P<left>{NAME}){column}(?: (?:in|of"
        rf"|from) (?P<own>{FILE}))? (?:also )?"
        rf"(?:match\w*|refer\w*|correspond\w*|maps?|points?|joins?|equals?|=|is a foreign key|appears?|exists?"
        rf"|occurs?|is (?:present|found|listed)|has a match|to|against|with)"
        rf"(?: (?:to|into|on|with|as|in|an?|the))*(?: (?P<right>{NAME}){column} (?:in|of|from))? (?P<other>{FILE})"
    )
    if (found := clause.search(sided)) and _asserted(clause, found) and (found["all"] or found["right"]):
        other = clause.lexicon.paths(found["other"])[0]
        own, left = pair[pair[0] == other], value(found["left"])
        right = (value(found["right"]),) if found["right"] else ()
        yield (
            JoinClaim(
                subject=own,
                other=other,
                columns=(left,),
                other_columns=right,
                covered=bool(found["all"]),
                **clause.place(),
            ),
        )
        return
    found = clause.search(
        r"\b(?:join|merg|match|link|look(?:ed|s)? up)\w*\b.{0,80}?\b(?:on|by|using|via|through) (?:the |their "
        r"|its )?(?:shared |common )?(?:column |key |field )?"
        r"|\b(?:share (?:an?|the)|join (?:key|column)(?: \w+){0,4}?(?: is|:)) (?:common )?(?:column |key )?"
    )
    if found and _asserted(clause, found) and not re.search(r"\binto\b|keyed", found[0]):
        yield from _on(clause, pair, found.end())


def _asserted(clause: Clause, found: re.Match[str]) -> bool:
    before = clause.text[: found.start()]
    return not (stance.supposed(before) or stance.denied(before) or re.search(r"\b(?:renam|deriv|after)", clause.text))


def _on(clause: Clause, pair: tuple[str, ...], start: int) -> Iterator[Readings]:
    names, bare, rest = list_at(clause, start)
    if not names or (bare and not all("_" in name for name in names)):
        return
    if equals := compiled(rf"(?: (?:in|of) \w+)? ?(?:==?|to|against|matching|↔|→) ?({NAME})").match(rest):
        ways = [(names, [clause.lexicon.value(equals[1])]), ([clause.lexicon.value(equals[1])], names)]
    elif len(names) == 1 and "=" in names[0]:
        left, *_, right = (side.strip().rpartition(".")[2] for side in names[0].split("="))
        ways = [([left], [right]), ([right], [left])]
    elif compiled(r" (?:in|of|from) ").match(rest) and compiled(NAME).search(rest):
        return
    else:  # "on `a` and `b`" is one key of two columns, or one column on each side
        ways = [(names, [])] + [(names[:1], names[1:]), (names[1:], names[:1])] * (len(names) == 2)
    place = clause.place()
    yield tuple(
        JoinClaim(subject=pair[0], other=pair[1], columns=tuple(a), other_columns=tuple(b), **place) for a, b in ways
    )
