"""Text as people save it, and text that is safe to show."""

import codecs
import hashlib
import os
import re
import unicodedata

from predispatch.core.errors import InputError
from predispatch.core.limits import EXCERPT_CHARACTERS
from predispatch.core.patterns import lazy

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Control characters but tab and newline, the marks that reorder text, and lone surrogates.
_UNPRINTABLE = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def encoding_of(data: bytes) -> str | None:
    """The codec that reads these bytes, which may be only the start of a file. None for binary data."""
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec
    head = data[:8192]
    if b"\0" in head:
        return _unmarked_utf16(head)
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _unmarked_utf16(head: bytes) -> str | None:
    even, odd, pairs = head[0::2].count(0), head[1::2].count(0), len(head) // 2
    if odd > pairs * 0.6 and even <= pairs * 0.02:
        return "utf-16-le"
    if even > pairs * 0.6 and odd <= pairs * 0.02:
        return "utf-16-be"
    return None


def decode(data: bytes, source: str) -> str:
    """The text of a file, with LF line ends and no byte order mark."""
    codec = encoding_of(data)
    if codec is None:
        raise InputError("this is a binary file, not text", source, data.count(b"\n", 0, data.find(b"\0")) + 1)
    return data.decode(codec, "replace").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them. `str.splitlines` also breaks at form feeds, which shifts every citation."""
    return text.removesuffix("\n").split("\n") if text else []


def composed(text: str) -> str:
    """One spelling for accents: macOS writes them decomposed, and keyboards do not."""
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def spellings(path: str) -> list[str]:
    """A path as it was typed, then as it may be on disk: with forward slashes, and its accents in either form."""
    plain = path.replace("\\", "/").removeprefix("./")
    return list(dict.fromkeys((path, plain, composed(plain), unicodedata.normalize("NFD", plain))))


def printable(text: str) -> str:
    """Text that a terminal shows and cannot act on."""
    text = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    if os.environ.get("GITHUB_ACTIONS"):
        # Its runner obeys `::command` at the start of a line of the log, and `##[command]` anywhere.
        return re.sub(r"(?m)^([^\S\n]*+):(?=:)", r"\1\\:", text).replace("##[", "##\\[")
    return text


def has_word(word: str, text: str) -> bool:
    """Without a pattern, which would have to be compiled for each word."""
    at = text.find(word) if word else -1
    while at >= 0:
        beside = text[max(at - 1, 0) : at] + text[at + len(word) : at + len(word) + 1]
        if not any(each.isalnum() or each in "_$" for each in beside):
            return True
        at = text.find(word, at + 1)
    return False


def clip(text: str, width: int = EXCERPT_CHARACTERS) -> str:
    text = text.strip()
    return text if len(text) <= width else text[: width - 1] + "…"


def words(text: str) -> frozenset[str]:
    """A set written compactly."""
    return frozenset(text.split())


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sha256(data: str | bytes) -> str:
    return hashlib.sha256(data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data).hexdigest()
