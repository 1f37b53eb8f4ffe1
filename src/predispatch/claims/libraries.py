"""Libraries that a sentence tells the worker to use, with no word on where they come from."""

from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words

# Names that mean a package wherever they stand. Any other needs a noun such as "library" after it.
_KNOWN = words(
    "aiofiles aiohttp aiosqlite asyncpg beautifulsoup4 cachetools freezegun httpx jinja2 jsonschema loguru orjson "
    "psutil pydantic-settings pytest-asyncio pytest-mock pytest-benchmark pyyaml rapidfuzz respx structlog tenacity "
    "tiktoken watchfiles axios chokidar clsx date-fns dayjs dompurify execa fast-check fast-glob framer-motion "
    "fs-extra gray-matter js-yaml lodash lucide-react memfs minimatch msw nanoid nock p-limit react-hook-form "
    "react-markdown react-router-dom react-window recharts supertest zod zustand testify fsnotify"
)
_USING = lazy(
    r"\b(?:[Uu]s(?:e|es|ing)|with|via) (?:the )?`?(?P<name>@?[a-z][a-z\d_/-]{2,60}+)`?(?![\w(=]|[.:]\S)"
    r"(?P<noun> (?:crate|library|npm package))?"
)
_CRATE_PATH = lazy(r"(?<![\w:.])([a-z][a-z\d_]*+)::\w")
_GOES = lazy(r"\b(?:remov|delet|drop|replac|instead)")


@frozen
class Library:
    claim: Claim
    paths: tuple[str, ...]  # the files that the task writes, one of which will need it
    crate: bool = False  # the head of a Rust path, which may as well be a module


def find_libraries(reading: Reading) -> Iterator[Library]:
    for sentence in reading.sentences:
        if sentence.block.box in ("x", "X"):
            continue
        for found in _USING.finditer(sentence.text[:2000]):
            quoted = sentence.text[found.start("name") - 1] == "`"
            if found["name"] in _KNOWN or (found["noun"] and quoted):
                yield from _library(reading, sentence, found["name"], *found.span("name"), crate=False)
        for span in (each for each in sentence.spans if "::" in each.text):
            for name in _CRATE_PATH.findall(span.text):
                yield from _library(reading, sentence, name, span.start, span.end, crate=True)


def _library(
    reading: Reading, sentence: Sentence, name: str, start: int, end: int, *, crate: bool
) -> Iterator[Library]:
    before, after = cues.around(sentence, start, end)
    unsure = cues.negated(before) or cues.illustrative(before) or cues.hedged(before, after) or after.startswith("or ")
    if not (unsure or _GOES.search(before) or cues.elsewhere(f"{before} ¤ {after}")):
        claim = Claim(subject=name, line=sentence.line_at(start), quote=sentence.quote)
        yield Library(claim, _written_near(reading, sentence), crate)


def _written_near(reading: Reading, sentence: Sentence) -> tuple[str, ...]:
    """Several tasks may be read as one, each with a `<files>` tag of its own."""
    opens = [each.line for each in reading.blocks if each.tags[:2] == ("name", "task")]
    first = max((each for each in opens if each <= sentence.line), default=0)
    last = min((each for each in opens if each > sentence.line), default=reading.packet.end + 1) if first else None
    written = (each for each in files_in(reading.mentions) if each.stance.action)
    return tuple(dict.fromkeys(each.path for each in written if last is None or first <= each.line < last))
