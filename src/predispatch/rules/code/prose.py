"""What a packet's sentences say about a name."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from predispatch.claims.embedded import own_members
from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.core.text import has_word
from predispatch.packet.block import Shape

_MAKES = lazy(
    r"\b(?:add(?:s|ed|ing)?|creat(?:e|es|ed|ing)|implement(?:s|ed|ing)?|defin(?:e|es|ed|ing)|introduc\w+|new|"
    r"extend\w*|export(?:s|ed|ing)?|re-?export\w*|expos\w+|renam\w+|mov(?:e|es|ed|ing)|extract\w*|declar\w+|gains?|"
    r"provid\w+|generat\w+|produces|make|write|replac\w+|convert\w*|split|port|promot\w+|stub)\b",
    re.I,
)
_MADE = lazy(r"\b(?:new|added|created|implemented|defined|introduced|exported|renamed|generated)\b", re.I)
_USES = lazy(r"\b(?:us(?:e|es|ing)|call(?:s|ing)?|via|through|existing)\b[^,;:]{0,40}$", re.I)
_ASKS = lazy(r"^\W*(?:confirm|verify|check|read|see|look)\b(?!.*\b(?:add|creat|export it))", re.I | re.S)
_PATCHES = lazy(r"(?:[Aa]lso )?[Pp]atch ¤++")
_STORES = lazy(
    r"\b(?:(?:stor|sav|assign|keep|hold|cach|stash)\w*+ (?:[^;:]{1,60} )?(?:as|in|on|to)|set|initiali[sz]e) $", re.I
)
_REMOVES = lazy(r"\b(?:remov|delet)", re.I)
_ALTERS = lazy(r"\b(?:updat|chang|modify (?!:)|refactor|rewrit)", re.I)


def naming(reading: Reading, name: str) -> Iterator[Sentence]:
    """The sentences that name something. A name that is also a plain word counts only in backticks."""
    if name not in reading.packet.text and not reading.shared:
        return
    plain = name.isalpha() and name[1:].islower()
    for sentence in reading.sentences:
        texts = [span.text for span in sentence.spans if not _names_other(span.text)] if plain else [sentence.text]
        if name in sentence.text and any(has_word(name, text) for text in texts):
            yield sentence


def _names_other(text: str) -> bool:
    """A test's file is named after what it tests, and says nothing of that. Nor does the path of a schema."""
    return "/" in text and ((" " not in text and is_test(text)) or text.endswith((".proto", ".graphql", ".prisma")))


def said(reading: Reading, sentence: Sentence) -> Excerpt:
    return Excerpt(reading.packet.source, sentence.line, sentence.quote)


def only_uses(sentence: Sentence, name: str) -> bool:
    """ "Add the import: `import { name } from ...`" adds a use of the name, not the name. So does `self.name.get()`."""
    holding = [span.text for span in sentence.spans if name in span.text]
    return bool(holding) and all(
        text.startswith(("import ", "from ", "use ")) or name in (each.partition(".")[2] for each in own_members(text))
        for text in holding
    )


def assigns(sentence: Sentence, name: str) -> bool:
    """As in "Store it as `self.name`", or in "`self.name = value`"."""
    own = re.compile(rf"(?:self|this)\.{re.escape(name)}(?P<value>(?::[^=]{{1,80}})? ?=[^=].*)?")
    found = ((span, own.fullmatch(span.text)) for span in sentence.spans)
    return any(each and (each["value"] or _STORES.search(sentence.masked[: span.start][-90:])) for span, each in found)


def makes(sentence: Sentence, name: str, edits: bool) -> bool:
    if assigns(sentence, name):
        return True
    if only_uses(sentence, name) or _ASKS.search(sentence.masked):
        return False
    at = sentence.text.find(name)
    before, after = sentence.masked[:at], sentence.masked[at:]
    if _PATCHES.fullmatch(before) or after.startswith(f"{name} (import from "):
        return False
    # An item of a list or a table takes its verb from the line above.
    item = sentence.first and sentence.block.shape is not Shape.PARAGRAPH
    if item and (edits or any(_MAKES.search(each) for each in sentence.block.leads[:2])):
        return True
    if not edits and _USES.search(before):
        return False
    return bool(_MAKES.search(before) or _MADE.search(after))


def may_change(reading: Reading, paths: Iterable[str]) -> bool:
    """Whether a packet that does not list these files may still mean to change one: it names one, or lists none."""
    names = [posixpath.basename(each) for each in paths]
    return not reading.changes or any(name in each.text for each in reading.sentences for name in names if name)


def only_removes(reading: Reading, path: str) -> bool:
    """Whether all that a packet says of a file is that something goes from it."""
    lines = [each.line for each in reading.mentions if each.path == path and each.stance.action]
    passages = (" ".join(each.masked for each in reading.sentences if 0 <= each.line - line <= 2) for line in lines)
    return bool(lines) and all(
        _REMOVES.search(each) and not (_MAKES.search(each) or _ALTERS.search(each)) for each in passages
    )
