"""What a packet says of how a file is written: encoding, separator, header and decimal mark."""

import re
from collections.abc import Iterator

from predispatch.claims.data.clause import Clause, Said, compiled
from predispatch.claims.data.kinds import DecimalClaim, EncodingClaim, HeaderClaim, Readings, SeparatorClaim
from predispatch.claims.data.names import column_meant
from predispatch.claims.data.tokens import FILE, NAME, NUMBER, number_of

_MARKS = {"comma": ",", "semicolon": ";", "semi-colon": ";", "tab": "\t", "\\t": "\t", "pipe": "|", "\\|": "|"}
_MARKS |= {"vertical bar": "|", "point": ".", "dot": ".", "period": ".", "full stop": "."}
_MARK = rf"(?P<mark>(?:comma|semi-?colon|tab|pipe|vertical bar|point|dot|period|full stop)(?=s?\b)|{NAME})s?"
_A = r"(?:(?:an?|the|its|their|single|plain) )*"
_ENCODING = (
    r"utf[- _]?(?:8(?:[-_]sig)?|16(?:[- ]?[lb]e)?|32)|latin[- _]?[129]|iso[- _]?8859[- _]\d\d?"
    r"|(?:windows|win|cp)[- _]?125\d"
    r"|shift[- _]jis|gbk|euc-kr|koi8-r|mac[- _]?roman|(?:us-)?ascii"
)
_BOM = r"(?:bom|byte[- ]order[- ]mark(?:er)?)\b"
_ORDINALS = {"first": 1, "top": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_NTH = rf"(?:(?P<nth>{'|'.join(_ORDINALS)}) (?:line|row)|(?:line|row) (?P<at>{NUMBER}))"
_HEADER = r"(?:header(?: row| line)?s?|column (?:names|headings|headers|titles)|field names)"
_DECIMAL = r"decimal(?: (?:mark(?:er)?|separator|sign|symbol|character|delimiter|point|place))?s?"


def mark_in(said: Said) -> str:
    value = said.value("mark")
    return _MARKS.get(value.lower(), value.strip("'\"").replace("\\t", "\t"))


def encodings(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(rf"\b(?:{_ENCODING})\b|{NAME}"):
        name = said.value(0).lower()
        plain_word = name.endswith("ascii") and not re.search(r"(?:\bis|\bare|:|plain|pure|as) $", said.before)
        choice = re.match(r",? or\b", said.after) or said.before.endswith(" or ")
        if compiled(_ENCODING).fullmatch(name) and not plain_word and not re.match(rf" {_BOM}", said.after):
            yield from said.claims(EncodingClaim, encoding=name, sure=not choice)
    for said in clause.stated(rf"\b(?:(no|without|with|has|have|carries|strip) {_A})(?:(?:leading|utf-8) )?{_BOM}"):
        yield from said.claims(EncodingClaim, bom=said.found[1] not in ("no", "without"), sure=said.found[1] != "strip")


def separators(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(
        rf"\b{_MARK}[- ](?:separated|delimited)\b(?! (?:lists?|strings?|tags|names|ids|pairs|codes))",
        rf"\b(?:separat|delimit|split|divid)\w* (?:(?:\w+ ){{0,2}}?)(?:by|with|on|at|using) {_A}{_MARK}",
        rf"(?<!decimal )(?<!thousands )(?<!thousand )\b(?:separator|delimiter|sep)s?(?: \w+)??(?: is| are| of|:| ?="
        rf"|,)? {_A}{_MARK}",
        rf"\b{_MARK}(?: (?:is|are|as|for))? {_A}(?:(?:field|column|cell) )?(?:separator|delimiter)",
        rf"\b{_MARK} (?:between|separates?|to separate|delimits?) {_A}(?:fields|columns|cells|values)",
        r"\b(?:uses?|using|with) (?P<mark>semi-?colon|tab|pipe)s\b(?! (?:in|inside|within|for))",
        rf"{FILE} is {_A}(?P<mark>tab|semicolon)[- ](?:csv|file)",
    ):
        # A cell may hold a list with separators of its own.
        cell = column_meant(said) or re.search(
            r"\b(?:decimal|thousand|fraction|within|inside|list of|multiple)", said.before[-40:]
        )
        inner = cell and not re.search(
            rf"(?:{FILE}|\bfile|\bit|\bcsv|\bfields|\bcolumns|\band)(?: \w+){{0,2}}\W*$", said.before
        )
        if mark_in(said) in (",", ";", "\t", "|") and not inner and not said.document:
            yield from said.claims(
                SeparatorClaim, separator=mark_in(said), sure=" or " not in said.after[:5] + said.before[-5:]
            )


def headers(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(
        rf"(?:\bno|\bwithout(?: an?)?|\blacks an?|(?:\bnot|n't) (?:have|include|contain) an?) {_HEADER}",
        r"\bheader-?less\b|\bheader(?: row)?: (?:no|none)\b",
    ):
        if not said.document and not re.match(r"\w* (?:is|are|contains?|has|named|called|other)\b", said.after):
            yield from said.claims(HeaderClaim, present=False)
    for said in clause.stated(
        rf"\b{_NTH}(?: of [^ ]+(?: file)?)? (?:is|holds|has|contains|gives|carries|lists|as) {_A}{_HEADER}",
        rf"\b{_HEADER}(?: of [^ ]+)?(?: (?:is|are|sits?|comes?))?:? (?:(?:on|in|at) )?{_A}{_NTH}",
        rf"\b{_NTH} names the columns",
    ):
        at = _ORDINALS.get(said.found["nth"]) or number_of(said.found["at"])
        # "The first row" may be counted from below a title that the packet has told of.
        yield from (
            ()
            if said.document
            else said.claims(HeaderClaim, at=at or 1, sure=not re.search(r"after|below|then|remain", clause.text))
        )
    for said in clause.stated(rf"\b(?:has|have|with|includes?) (?:an?|one|a single) {_HEADER}|\bheader(?: row)?: yes"):
        yield from () if said.document else said.claims(HeaderClaim)
    for said in clause.stated(
        rf"\bskip(?:ping)? (?:the )?(?:first |top |leading )?({NUMBER}) (?:\w+ )?(?:lines|rows)",
        rf"({NUMBER}) (?:(?:title|preamble|comment|metadata|banner) (?:line|row)s?"
        rf"|(?:line|row)s? (?:of \w+ )?(?:above|before) the header)",
    ):
        # What is skipped may take in the header itself, and an empty line may go uncounted.
        count = number_of(said.found[1])
        second = count if "skip" in said.found[0] else count + 2
        yield from () if said.document else said.claims(HeaderClaim, {"at": count + 1}, {"at": second})


def decimals(clause: Clause) -> Iterator[Readings]:
    numbers = r"(?:numbers?|values?|figures?|amounts?|decimals|fractions|floats|rates|shares)"
    seen: set[tuple[object, ...]] = set()
    for said in clause.stated(
        rf"\b{_DECIMAL}(?: (?:in|of) [^ ]+(?: file)?)?(?: used)?(?: is| are|:| ?=) (?:written as )?{_A}{_MARK}",
        rf"\b{_MARK}(?: \([^()]*\))?(?:, not {_A}\w+,)? (?:(?:is|are) (?:used )?)?(?:as|for|is|marks?|before"
        rf"|to (?:mark|separate)) {_A}(?:{_DECIMAL}|fraction)",
        rf"\b{_MARK},? (?:instead of|rather than|in place of|where you would expect|not) {_A}(?:decimal )?(?:point"
        rf"|dot|period)",
        rf"\b(?:decimals|fractions|{numbers} with decimals)(?: \w+){{0,3}}? (?:with|by|use|uses|using|take"
        rf"|after) {_A}{_MARK}(?! separator)",
        rf"(?<!after the )(?<!before the )\bdecimal[- ](?P<mark>comma|point|dot|period"
        rf"|{NAME})s?\b(?! (?:is|are) an?\b|:| ?=)",
        r"\b(?P<mark>comma|point|dot)[- ](?:separated )?decimals?\b",
        rf"\b(?:replac|swap|convert|chang|turn)\w* {_A}(?:(?:each|every"
        rf"|all) )?{_MARK}(?: in(?: \w+){{1,3}}?)? (?:with|to|by|for|into) {_A}(?:decimal )?(?P<to>point|dot|period"
        rf"|full stop|{NAME})",
        rf"\b(?P<mark>european|german|french|continental)(?:[- ]style|[- ]formatted)? (?:{numbers}|decimal"
        rf"|number format|notation)",
        rf"\b{numbers}\b[^.]{{0,40}}?\b(?:in|use|follow) {_A}(?P<mark>european|german|french|continental)\b",
        rf"\b(?:{numbers}|written|formatted)\b[^.]{{0,40}}?\b(?:like|as|e\.g\.,?|example,?) (?P<mark>{NAME}"
        rf"|\d+,\d\d?\b)",
    ):
        mark = mark_in(said)
        if mark.lower() in ("european", "german", "french", "continental") or re.fullmatch(
            r"-?[\d. ]*\d,(?:\d\d?|\d{4,})", mark
        ):
            mark = ","
        if "to" in said.found.groupdict() and (mark != "," or _MARKS.get(said.value("to"), said.value("to")) != "."):
            continue
        # In "a comma as the decimal point", the first match has said it all.
        if mark in (",", ".") and said.topic.paths not in seen:
            seen.add(said.topic.paths)
            yield from said.claims(DecimalClaim, mark=mark, column=column_meant(said))
