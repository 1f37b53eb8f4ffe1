"""The one place that decides which data file a phrase is about, when it does not name one."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from predispatch.claims.data.phrases import Phrase
from predispatch.claims.data.stance import of_output
from predispatch.claims.data.tokens import FILE, NAME, PATH, Lexicon
from predispatch.claims.reading import Reading
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.data.formats import DOCUMENTS, format_of
from predispatch.packet.block import Block, Shape

_NOUN = (
    r"(?:files?|csvs?|tsvs?|json|jsonl|yaml|toml|data ?sets?|data|exports?|extracts?|sheet|workbook|document|payload"
    r"|dump)"
)
_INPUT = lazy(r"\b(?:the|this|that|both|each) (?:input|source|raw|original)s?\b(?! (?:code|tree))|^(?:input|source)\b")
_THE_FILE = lazy(rf"\b(?:the|this|that|both|each|these|all|every|either)(?: the| two| three| same)? {_NOUN}\b")
_ALL = lazy(
    r"\b(?:both|they|their|each (?:file|csv|one|of)|every (?:file|csv)|all (?:\w+ ){0,2}?(?:files|csvs)"
    r"|all (?:of them|three|four)|the (?:\w+ )?(?:files|csvs|two))\b"
)
_ITS_PARTS = lazy(
    r"\b(?:its?|they|their|them|both|rows?|records?|entry|entries|items?|elements?|objects?|lines?|columns?|fields?"
    r"|cells?"
    r"|values?|numbers?|figures|amounts|decimals?|headers?|encod\w+|separators?|delimiters?|top[- ]level|root|envelope"
    r"|keys?|nulls?|missing|grid|panel|layout|format|shape|structure|schema|example|sample|combinations?|labels|table|text|array|list"
    r"|replace|sum|take|keep|filter|select|read|parse|open|decode|skip|unwrap|iterate|treat|join|split|every|each|bom|byte.order)\b"
    rf"|^(?:the )?{NAME}"
)
_OF_OUTPUT = lazy(
    r"\b(?:outputs?|results?|target|destination|deliverables?|acceptance|verif\w+|tests?|done|expected|returns?|api"
    r"|after)\b"
)
_ORDINAL = lazy(rf"\b[Tt]he (?:(former|latter)|(first|second)(?: (?:{_NOUN}|one)\b|(?= (?:is|has|uses)\b)))")
_BY_STEM = lazy(rf"\b[Tt]he ([\w-]+)(?: [a-z]+)?? (?i:{_NOUN})\b(?! {FILE})")


@frozen
class Topic:
    paths: tuple[str, ...] = ()
    each: bool = True  # it speaks of all of them, rather than of one
    # What the task is to make, if that was spoken of since. "It" and "the columns" may then mean that.
    rival: str = ""


@dataclass
class _Trail:
    """What has been spoken of so far."""

    reading: Reading
    lexicon: Lexicon
    inputs: tuple[str, ...]
    last: Topic = field(default_factory=Topic)
    block: Block | None = None  # where `last` was named
    wrote: bool = False  # a file that the task writes was named since
    named: dict[str, Topic] = field(default_factory=dict)  # by the text of the heading or lead that names it

    def topic(self, phrase: Phrase) -> Topic:
        text, block = phrase.text.lower(), phrase.block
        over = next((self.named[each] for each in (*block.leads, *block.headings) if each in self.named), None)
        topic = self.last if self.block is block or over is None or over.paths == self.last.paths else over
        if not topic.paths and self.block is None and self._looks_ahead(block):
            topic = Topic(self.inputs)
        if _ALL.search(text) and len(self.inputs) > 1:
            several = topic.paths if len(topic.paths) > 1 else self.inputs
            plural = len(topic.paths) > 1 or re.search(r"\b(?:files?|csvs?|inputs|sources)\b", text)
            topic = replace(topic, paths=several, each=not ("both" in text and len(several) > 2)) if plural else topic
        if _INPUT.search(text):
            return replace(topic, rival="")
        if (self.wrote and topic is not over) or self._under_output(block):
            return Topic()
        if _THE_FILE.search(text):
            return replace(topic, rival="")
        fragment = block.shape is Shape.ITEM and over is not None
        return topic if phrase.part or fragment or self.block is block or _ITS_PARTS.search(text) else Topic()

    def _looks_ahead(self, block: Block) -> bool:
        """To the one input, named only further down. A plan's other sections are about other things."""
        if len(self.inputs) != 1 or not self._lasts(self.inputs):
            return False
        naming = (each.sentence.block for each in self.reading.mentions if each.path in self.inputs)
        near = len(block.headings) < 3 or any(block.headings[1] in each.headings for each in naming)
        return self.reading.packet.native or near

    def _under_output(self, block: Block) -> bool:
        above = next((each for each in (*block.leads[:1], *block.headings[:1]) if len(each) < 40), "")
        return self.block is not block and above not in self.named and bool(_OF_OUTPUT.search(above.lower()))

    def follow(self, phrase: Phrase) -> None:
        text, block = phrase.text.lower(), phrase.block
        paths = self.lexicon.paths(text)
        read = tuple(path for path in paths if path in self.inputs)
        if read:
            earlier = self.last.paths if self._runs_on(block) else ()
            together = tuple(dict.fromkeys((*earlier, *read)))
            self.last, self.block, self.wrote = Topic(together, len(together) == 1), block, False
            self.named[block.text] = Topic(read, len(read) == 1)
        elif (block.shape is Shape.HEADING or re.search(PATH, text)) and not self._lasts(self.last.paths):
            self.last = Topic()
        elif block.shape is Shape.HEADING or _INPUT.search(text) or (_THE_FILE.search(text) and not self.wrote):
            self.last, self.wrote = replace(self.last, rival=""), False
        tail = re.split(FILE, text)[-1]
        if paths and paths[-1] not in read:
            self.wrote = True
            self.named[block.text] = Topic()
        elif of_output(tail):
            self.last = replace(self.last, rival=tail)
            self.wrote = self.wrote or bool(
                re.search(r"\b(?:an?|new|output|one) (?:[\w-]+ ){0,2}(?:file|csv|tsv|report|json)\b", tail)
            )
            if block.text in self.named:
                self.named[block.text] = replace(self.named[block.text], rival=tail)

    def _runs_on(self, block: Block) -> bool:
        """In a bare list of files, what follows may be about any of them."""
        return self.block is not None and self.block is not block and block.shape is self.block.shape is Shape.ITEM

    def _lasts(self, paths: tuple[str, ...]) -> bool:
        """A plan names settings files in passing, and then goes on to other things."""
        return self.reading.packet.native or not any(map(is_settings, paths))

    def spelled_out(self, text: str) -> str:
        """With "the latter" and "the households file" written as the files that they mean."""

        def ordinal(found: re.Match[str]) -> str:
            pair = self.last.paths if len(self.last.paths) == 2 else self.inputs
            second = (found[1] or found[2]) in ("latter", "second")
            return self.lexicon.file((pair[second],)) if len(pair) == 2 else found[0]

        def by_stem(found: re.Match[str]) -> str:
            word = found[1].lower().removesuffix("s")
            meant = [
                each for each in self.inputs if word in re.split(r"s?[\W_]+", posixpath.basename(each).lower())[:-1]
            ]
            return self.lexicon.file((meant[0],)) if len(meant) == 1 else found[0]

        return _BY_STEM.sub(by_stem, _ORDINAL.sub(ordinal, text)) if len(self.inputs) > 1 else text


def with_topics(reading: Reading, phrases: list[Phrase], lexicon: Lexicon) -> Iterator[tuple[Phrase, Topic]]:
    named = dict.fromkeys(path for paths in lexicon.files for path in paths)
    trail = _Trail(reading, lexicon, tuple(path for path in named if not is_written(reading, path)))
    for phrase in phrases:
        phrase = replace(phrase, text=trail.spelled_out(phrase.text))
        yield phrase, trail.topic(phrase)
        trail.follow(phrase)


def is_settings(path: str) -> bool:
    return format_of(path) in DOCUMENTS and not re.search(r"(?:^|/)data(?:sets?)?/|\.jsonl", path)


def is_written(reading: Reading, path: str) -> bool:
    """Whether the packet itself writes a data file. Loading, converting or showing one leaves it as it is."""
    if reading.boundary.closed:
        return reading.boundary.allows(path)
    mentions = [each for each in reading.mentions if each.path == path]
    for mention in mentions:
        before = mention.sentence.masked[: mention.token.start].lower()
        if mention.stance.listed and mention.stance.action:
            return True
        if _INTO_ANOTHER.match(mention.sentence.masked[mention.token.end :].lower()) and "convert" in before[-20:]:
            continue
        if _WRITES.search(before[-200:]) or (mention.stance.action and not _ONLY_READS.search(before[-200:])):
            return True
    commanded = (each for each in reading.changes if path in (each.path, each.origin) and not each.snippets)
    return not any(each.stance.action for each in mentions) and any(commanded)


_WRITES = lazy(
    r"\b(?:re-?save|re-?encode|regenerate|re-?export|overwrite|rewrite|reformat|normali[sz]e|clean|sort|de-?duplicate"
    r"|(?:writ|sav|export|dump|append|output|emit)\w* (?:\S+ ){0,8}?(?:to|as|into)|(?:produc|generat|writ)(?:es?|ing))"
    r"(?: the)?(?: file)?\s+$"
)
_INTO_ANOTHER = lazy(r" (?:in)?to (?:an? )?(?:parquet|json|sqlite|table|list|dict|data ?frame|records|¤)")
_ONLY_READS = lazy(
    r"\b(?:loader|parser|reader|importer|reads?|reading|loads?|loading|pars(?:es?|ing)"
    r"|ingest\w*)\b(?:(?!\b(?:to|into)\b).)*$"
    r"|\b(?:insert|store|put|copy|extract|port"
    r"|migrate)(?: (?:the|all|both|each|every|rows?|records?|data|of|in|from|and|¤+))*\s+$"
)
