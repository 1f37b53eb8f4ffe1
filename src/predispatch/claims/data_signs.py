"""Signs, cheap to look for, that a packet speaks of data. The finders of `claims/data` find nothing without one."""

from predispatch.claims.mentions import Mention
from predispatch.claims.reading import Reading
from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.ground.data.formats import format_of
from predispatch.ground.data.migrations import table_words
from predispatch.packet.block import Shape

_LOOSE_TEXT = words("txt dat")
_LABELS = words("file files modify modified edit update create new delete remove test tests")
_WORD = lazy(r"[^\W_]+|¤")
_NAME = lazy(r"\w++")
_QUALIFIER = lazy(r"\b(\w++)\.\w")
_NUMBER = r"(?:\d|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty)|teen)"
_OF_FOLDER = lazy(
    rf"{_NUMBER}\+? (?:\S+ ){{0,3}}(?:files|csvs|tsvs|spreadsheets|migrations)\b"
    r"|\b(?:tables|csvs|(?:csv|data|input|source|raw) files|data|inputs) (?:in|under|from) "
    r"|\b(?:all|every|each|both) (?:\w+ ){0,3}?\w{0,40}?(?:file|csv|tsv|json)\w{0,40} (?:\w+ ){0,3}?(?:in|under) "
)


def is_data(path: str) -> bool:
    return format_of(path) is not None or path.rpartition(".")[2] in _LOOSE_TEXT


def is_only_listed(reading: Reading, mention: Mention) -> bool:
    """In a bare list of the files to change, with no word around it that could describe it."""
    if not (mention.stance.listed and mention.stance.action):
        return False
    text, block = mention.sentence.masked, mention.sentence.block
    for token in (each.token for each in reading.mentions_in(mention.sentence)):
        text = text[: token.start] + " " * (token.end - token.start) + text[token.end :]
    over = (*block.leads, *block.headings)[:1] if block.shape is Shape.ITEM else block.header
    return _LABELS.issuperset(_WORD.findall(" ".join((text, *over)).lower()))


def speaks_of_folder(reading: Reading) -> bool:
    """Whether a sentence may count a folder's files, take them all as inputs, or list data files as being in it."""
    sentences = {each.sentence for each in reading.mentions if each.folder}
    if any(_OF_FOLDER.search(" ".join(each.masked.lower().replace('"', "").split())) for each in sentences):
        return True
    leads = any(each.masked.rstrip().endswith(":") or each.block.shape is Shape.HEADING for each in sentences)
    return any(
        each.sentence in sentences or (leads and each.sentence.block.shape is Shape.ITEM)
        for each in reading.mentions
        if format_of(each.path) and not each.stance.action
    )


def speaks_of_sql(reading: Reading) -> bool:
    """Whether a sentence may name a table of the migrations, or call some table an existing one."""
    said: set[str] = set()
    for sentence in reading.sentences:
        text = sentence.text.lower()
        if "table" in text or "column" in text:
            said.update(_NAME.findall(text))
        elif "." in text.rstrip("."):
            said.update(_QUALIFIER.findall(text))
    made = table_words(reading.ground.base) if said else set()
    return bool(made) and ("existing" in said or not made.isdisjoint(said))
