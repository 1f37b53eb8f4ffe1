"""One phrase with the file that it is about: what the finders read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from predispatch.claims.data import stance
from predispatch.claims.data.kinds import Readings, TableClaim
from predispatch.claims.data.phrases import Phrase, phrases_of
from predispatch.claims.data.tokens import FILE, FILES, NAME, Lexicon
from predispatch.claims.data.topics import Topic, with_topics
from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim, Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.records import frozen
from predispatch.ground.data.formats import BINARY, DOCUMENTS, format_of
from predispatch.ground.data.readers import tables_of
from predispatch.ground.data.table import Table

# Most packets say nothing of data, so no pattern is compiled until it is needed.
compiled = cache(re.compile)

_OWNER = rf"(?: \w+){{0,3}}? (?:in|of|from|throughout|across|for) (?:both |the |each of )?(?:file |csv )?({FILES})"
_PART = rf"\b(?:table|sheet|tab) ({NAME})|({NAME}) (?:table|sheet|tab)\b"
_NOT_THE_FILE = r" (?:\w+ )?(?:output|result|report|response|copy|version|string|argument|option|flag)\b"


@frozen(eq=False)
class Clause:
    phrase: Phrase
    topic: Topic
    lexicon: Lexicon
    reading: Reading

    @cached_property
    def text(self) -> str:
        """In lower case, and as long as the phrase's own."""
        return "".join(each.lower()[0] for each in self.phrase.text)

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """Every file that it may be about."""
        return self.lexicon.paths(self.text) or self.topic.paths

    def search(self, pattern: str) -> re.Match[str] | None:
        return compiled(pattern).search(self.text)

    def cased(self, found: re.Match[str], group: int | str) -> str:
        return self.phrase.text[found.start(group) : found.end(group)]

    def stated(self, *patterns: str, denials: bool = False) -> Iterator["Said"]:
        """Each match that says how a data file is now."""
        for found in (each for pattern in patterns for each in compiled(pattern).finditer(self.text)):
            before, after = self.text[: found.start()], self.text[found.end() :]
            if stance.supposed(before) or (not denials and stance.denied(before, after)):
                continue
            topic = self._topic_of(found)
            if topic.paths and not compiled(_NOT_THE_FILE).match(after):
                yield Said(self, found, topic)

    def _topic_of(self, found: re.Match[str]) -> Topic:
        before, paths = self.text[: found.start()], self.lexicon.paths
        if inside := paths(found[0]):
            return Topic(inside)
        if owner := compiled(_OWNER).match(self.text, found.end()):
            made = compiled(r"\b(?:add|creat|renam|deriv|comput|new\b)\w* (?:\w+ ){0,2}$").search(before)
            return Topic() if made else Topic(paths(owner[1]))
        groups = list(compiled(FILES).finditer(self.text))
        last = next((each for each in reversed(groups) if each.start() < found.start()), None)
        if stance.of_output(before[last.end() :] if last and last.end() <= found.start() else "" if last else before):
            return Topic()
        if last and last.end() > found.start():  # in an aside of one of them
            return Topic(paths(compiled(FILE).findall(before)[-1]))
        if last or groups:
            return Topic(paths((last or groups[0])[0]), " or " not in (last or groups[0])[0])
        # A database's or a workbook's own tables have names too.
        parted = any(format_of(path) in BINARY for path in self.topic.paths)
        return (
            Topic()
            if not parted and stance.of_code(self.text[: found.end()]) and not self._names_the_file(before)
            else self.topic
        )

    @staticmethod
    def _names_the_file(before: str) -> bool:
        return bool(re.search(r"\b(?:the|this) (?:file|csv|input|source)\b(?: \w+){0,3} $", before))

    @property
    def part(self) -> str:
        named = self.search(_PART)
        return self.lexicon.value(named[1] or named[2]) if named else ""

    def place(self, intent: Intent = Intent.PRESUMED) -> dict[str, Any]:
        """The fields that every claim has, but for its subject."""
        hedged = intent is Intent.PRESUMED and stance.doubted(self.text)
        sentence = self.phrase.sentence
        return {"line": sentence.line, "quote": sentence.quote, "intent": Intent.HEDGED if hedged else intent}


@frozen
class Said:
    """A match in a clause, and the files that it is about."""

    clause: Clause
    found: re.Match[str]
    topic: Topic

    @property
    def before(self) -> str:
        return self.clause.text[: self.found.start()]

    @property
    def after(self) -> str:
        return self.clause.text[self.found.end() :]

    @property
    def document(self) -> bool:
        return all(format_of(path) in DOCUMENTS for path in self.topic.paths)

    def cased(self, group: int | str) -> str:
        return self.clause.cased(self.found, group) if self.found[group] else ""

    def value(self, group: int | str) -> str:
        return self.clause.lexicon.value(self.cased(group))

    @cached_property
    def tables(self) -> list[Table]:
        """The real tables, whose column names tell what a bare word means."""
        ground, tables = self.clause.reading.ground, list[Table]()
        for real in filter(None, map(ground.origin, self.topic.paths)):
            with suppress(OutOfReach):
                tables += tables_of(ground.base, real)
        return tables

    def claims(
        self, kind: type[Claim], *readings: dict[str, Any], sure: bool = True, **fields: Any
    ) -> Iterator[Readings]:
        """A claim for each file. One that is not `sure` to be meant may be held, but is never violated."""
        intent = fields.pop("intent", Intent.PRESUMED if sure else Intent.MENTIONED)
        fields.update(self.clause.place(intent))
        by_file = [
            tuple(kind(subject=path, **(self._part(kind, path) | fields | each)) for each in readings or ({},))
            for path in self.topic.paths
        ]
        yield from by_file if self.topic.each else [tuple(claim for each in by_file for claim in each)]

    def _part(self, kind: type[Claim], path: str) -> dict[str, Any]:
        return {"table": self.clause.part} if issubclass(kind, TableClaim) and format_of(path) in BINARY else {}


def clauses_of(reading: Reading) -> tuple[Clause, ...]:
    def read() -> tuple[Clause, ...]:
        lexicon = Lexicon()
        topics = with_topics(reading, phrases_of(reading, lexicon), lexicon)
        return tuple(Clause(phrase, topic, lexicon, reading) for phrase, topic in topics)

    return reading.ground.memo(("data clauses", reading), read)
