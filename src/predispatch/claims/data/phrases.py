"""A packet's prose, lists and tables as one run of short phrases, so that one set of patterns reads them all.

A list or a table of columns is written out as the sentence that it stands for.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from predispatch.claims.data.tokens import FILE, NAME, PATH, Lexicon, tokenised
from predispatch.claims.data_signs import is_data
from predispatch.claims.mentions import Mention
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.globs import is_glob
from predispatch.ground.tree import Kind
from predispatch.packet.block import Block, Shape

_MOST_FILES = 50
_LONGEST = 1500
_BREAK = lazy(
    rf"; |,? (?:but|whereas|while|although|though|because|since) |, so (?:that )?"
    rf"|,? and (?=(?:it|its|they|their|there)\b|{FILE} (?:is|has|uses|holds|contains)\b)|, and (?=each|every)"
)
_ENTRY = lazy(rf"({NAME}|{FILE}|{PATH}|[A-Za-z]\w*)(?:$|[.,;]$|(?:[:,] | [-–—] | (?=\())(.*))")
_OF_COLUMNS = lazy(r"\b(?:columns?|fields?|headers?|keys|schema|variables|attributes|properties)\b", re.I)
_NAME_COLUMN = lazy(r"(?:(?:source|input|csv|raw|json|file) )?(?:column|field|key|variable|header)(?: name)?s?")
_SHOWS_ROWS = lazy(r"looks? like|first (?:\w+ )?(?:rows|lines)|\b(?:sample|excerpt|begins|starts)\b", re.I)


@frozen(eq=False)
class Phrase:
    text: str
    sentence: Sentence
    part: bool = False  # an entry of a list or table, and so about whatever that is about

    @property
    def block(self) -> Block:
        return self.sentence.block


def phrases_of(reading: Reading, lexicon: Lexicon) -> list[Phrase]:
    whole = [
        Phrase(tokenised(each, {one: _files(reading, one) for one in reading.mentions_in(each)}, lexicon), each)
        for each in reading.sentences
    ]
    found: list[Phrase] = []
    for header, run in groupby(enumerate(whole), lambda pair: pair[1].block.header):
        pairs = list(run)
        if header:
            found += _table([phrase for _, phrase in pairs], found[-1].text if found else "", lexicon)
        else:
            found += _prose([phrase for _, phrase in pairs], lexicon)
    return [replace(each, text=text[:_LONGEST]) for each in found for text in _BREAK.split(each.text) if text]


def _files(reading: Reading, mention: Mention) -> tuple[str, ...]:
    path, before = mention.path, mention.sentence.masked[max(mention.token.start - 60, 0) : mention.token.start]
    if is_glob(path):
        return tuple(filter(is_data, reading.ground.glob(path)))[:_MOST_FILES]
    if mention.place.kind is Kind.FOLDER:
        every = re.search(
            r"\b(?:all|every|each|both) (?:\w+ ){0,2}?(?:(csv|tsv|json)s? )?(?:files? )?(?:in|under) $", before.lower()
        )
        inside = (
            reading.ground.glob(f"{path}/*.{every[1] or '*'}") if every and (every[1] or "file" in every[0]) else []
        )
        return (
            ()
            if every and re.search(r"\d|two|three|four|five|six", every[0])
            else tuple(filter(is_data, inside))[:_MOST_FILES]
        )
    return (path,) if is_data(path) else ()


def _prose(phrases: list[Phrase], lexicon: Lexicon) -> Iterator[Phrase]:
    rewritten: dict[Phrase, Phrase] = {}
    for at, phrase in enumerate(phrases):
        heading = phrase.block.shape is Shape.HEADING
        entries = _entries(phrases, at) if heading or phrase.text.endswith(":") else []
        of_columns = _OF_COLUMNS.search(phrase.text)
        if not entries or (heading and not of_columns):
            yield rewritten.get(phrase, phrase)
            continue
        names = [lexicon.name(entry[1]) if entry[1].isascii() else entry[1] for _, entry in entries]
        yield replace(phrase, text=f"{phrase.text.rstrip(':')}: {', '.join(names)}")
        for (item, entry), name in zip(entries, names, strict=True) if of_columns else ():
            rewritten[item] = Phrase(f"{name}: {entry[2] or ''}", item.sentence, True)


def _entries(phrases: list[Phrase], at: int) -> list[tuple[Phrase, re.Match[str]]]:
    """The items under a lead, if each of them opens with a name."""
    lead = phrases[at].block
    depth = lead.level + 1 if lead.shape is Shape.ITEM else 0
    below = takewhile(
        lambda each: each.block.shape is Shape.ITEM and each.block.level >= depth, phrases[at + 1 : at + 400]
    )
    items = [each for each in below if each.sentence.first and each.block.level == depth]
    entries = [(each, entry) for each in items if (entry := _ENTRY.match(each.text))]
    # "Encoding: UTF-8" opens with a word too, but is no entry of a list of names.
    bare = any(entry[1].isascii() for _, entry in entries)
    named = not bare or re.search(r"(?:columns|fields)\b[^.]{0,30}$", phrases[at].text, re.I)
    return entries if len(entries) == len(items) and named else []


def _table(rows: list[Phrase], lead: str, lexicon: Lexicon) -> Iterator[Phrase]:
    written = [cell.strip("`* ") for cell in rows[0].block.header]
    labels = [cell.lower() for cell in written]
    cells = [[cell.strip() for cell in row.text.strip("|").split("|")] for row in rows]
    place = next((at for at, label in enumerate(labels) if _NAME_COLUMN.fullmatch(label)), None)
    if place is None and labels[0] == "name" and _OF_COLUMNS.search(lead):
        place = 0
    if any(re.search(FILE, row.text) for row in rows):
        for row, each in zip(rows, cells, strict=True):
            yield from _file_row(row, labels, each)
    elif place is not None and not (labels[1:] == ["value"] and not re.search(NAME, cells[0][0])):
        for row, each in zip(rows, cells, strict=True):
            yield from _column_row(row, labels, each, place, lexicon)
    elif _SHOWS_ROWS.search(lead):
        yield Phrase(f"columns: {', '.join(map(lexicon.name, written))} among others", rows[0].sentence, True)
    else:
        yield from (
            Phrase(": ".join(each), row.sentence, len(each) == 2) for row, each in zip(rows, cells, strict=True)
        )


def _file_row(row: Phrase, labels: list[str], cells: list[str]) -> Iterator[Phrase]:
    at = next((at for at, cell in enumerate(cells) if re.search(FILE, cell)), None)
    if at is not None:
        yield Phrase(cells[at], row.sentence)
        for label, cell in zip(labels, cells, strict=False):
            if cell != cells[at]:
                yield Phrase(f"{label}: {cell}", row.sentence, True)


def _column_row(row: Phrase, labels: list[str], cells: list[str], place: int, lexicon: Lexicon) -> Iterator[Phrase]:
    name = cells[place] if place < len(cells) else ""
    if not re.fullmatch(r"\w[\w. -]{0,40}", name) or len(name.split()) > 3 or re.search(f"{NAME}.|.{NAME}", name):
        return
    name = name if re.fullmatch(NAME, name) else lexicon.name(name)
    yield Phrase(f"has the field {name}", row.sentence, True)
    for label, cell in zip(labels, cells, strict=False):
        answer = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}.get(cell.lower())
        if re.fullmatch(r"null(?:able|s)?\??|required|not null", label) and answer is not None:
            yield Phrase(
                f"{name} is {'nullable' if answer == label.startswith('null') else 'not null'}", row.sentence, True
            )
        elif re.fullmatch(r"(?:allowed |possible )?values", label):
            yield Phrase(f"{name} values: {cell}", row.sentence, True)
        elif re.fullmatch(r"(?:data |sql )?d?type|format|description|notes?|meaning|constraints?|contents?", label):
            yield Phrase(f"{name}: {cell}", row.sentence, True)
