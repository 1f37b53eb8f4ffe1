"""A data file's bytes and lines, through gzip and any usual encoding, in bounded memory."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, cast

from predispatch.core.errors import OutOfReach
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt
from predispatch.core.text import encoding_of
from predispatch.ground.view import Ground

LINE_CHARACTERS = 4 * 2**20
# What a gzip file may unpack to, so that a few hostile kilobytes cannot keep us busy.
UNPACKED_RATIO, UNPACKED_FLOOR = 200, 64 * 2**20
_CHUNK = 2**20


@frozen
class Encoding:
    codec: str
    # The first line that is not plain ASCII, or for a Windows encoding the first that is not UTF-8. 0 if none is.
    line: int = 0

    @property
    def marked(self) -> bool:
        return self.codec in ("utf-8-sig", "utf-16", "utf-32")

    @property
    def name(self) -> str:
        if self.codec == "utf-8" and not self.line:
            return "ASCII"
        name = "Windows-1252" if self.codec == "cp1252" else self.codec.removesuffix("-sig").upper()
        return name + " with a byte order mark" * self.marked


@contextmanager
def open_bytes(ground: Ground, path: str) -> Iterator[IO[bytes]]:
    with ground.open(path) as stream:
        if cast(io.BufferedReader, stream).peek(2)[:2] != b"\x1f\x8b":
            yield stream
            return
        try:
            with gzip.GzipFile(fileobj=stream) as unpacked:
                yield cast(IO[bytes], unpacked)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise OutOfReach(f"`{path}` is a damaged gzip file: {error}") from None


def chunks(ground: Ground, path: str) -> Iterator[bytes]:
    room = max(ground.size(path) * UNPACKED_RATIO, UNPACKED_FLOOR)
    with open_bytes(ground, path) as stream:
        while chunk := stream.read(_CHUNK):
            room -= len(chunk)
            if room < 0:
                raise OutOfReach(f"`{path}` unpacks to more than {UNPACKED_RATIO} times its size")
            yield chunk


def encoding(ground: Ground, path: str) -> Encoding:
    """Measured on the whole file: one Windows byte in the last line is enough to break a reader."""
    return ground.memo(("encoding", path), lambda: _measure(ground, path))


def _measure(ground: Ground, path: str) -> Encoding:
    decoder, line, accented, codec = codecs.getincrementaldecoder("utf-8")(), 1, 0, None
    for chunk in chunks(ground, path):
        codec = codec or encoding_of(chunk)
        if codec is None:
            raise OutOfReach(f"`{path}` is a binary file, not text")
        if codec.startswith(("utf-16", "utf-32")):
            return Encoding(codec, 1)
        try:
            decoder.decode(chunk)
        except UnicodeDecodeError as error:
            return Encoding("cp1252", line + chunk.count(b"\n", 0, error.start))
        if not accented and not chunk.isascii():
            accented = line + next(at for at, each in enumerate(chunk.split(b"\n")) if not each.isascii())
        line += chunk.count(b"\n")
    return Encoding("cp1252", line) if decoder.getstate()[0] else Encoding(codec or "utf-8", accented)


def text_lines(ground: Ground, path: str) -> Iterator[str]:
    """Each line, ending in LF whatever the file has."""
    codec = encoding(ground, path).codec
    with open_bytes(ground, path) as stream:
        text = io.TextIOWrapper(stream, codec, "replace")
        try:
            while line := text.readline(LINE_CHARACTERS):
                if len(line) == LINE_CHARACTERS:
                    raise OutOfReach(f"`{path}` has a line of more than {LINE_CHARACTERS:,} characters")
                yield line
        finally:
            text.detach()


def cite_line(ground: Ground, path: str, line: int) -> Excerpt:
    try:
        return Excerpt(path, line, next(islice(text_lines(ground, path), line - 1, None), ""))
    except OutOfReach:
        return Excerpt(path, line, "")


def cite_text(ground: Ground, path: str, *texts: str) -> Excerpt:
    """The line of the last of `texts`, each looked for from where the one before it was found."""
    pending, found = list(texts), 1
    try:
        for number, line in enumerate(text_lines(ground, path), 1):
            while pending and pending[0] in line:
                found, pending = number, pending[1:]
            if not pending:
                break
    except OutOfReach:
        found = 1
    return cite_line(ground, path, found)
