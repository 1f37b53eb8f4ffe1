"""Which SQL files make up a schema, and their statements in the order that they run."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.view import Ground

_HOME = lazy(r"(?:^|/)(?:[\w-]{0,99}migrat\w{0,99}+|drizzle|changelogs?|ddl|schemas?)(?=/)", re.I)
_SCHEMA_FILE = lazy(r"(?:^|/)(?:v?\d[^/]*|(?:[\w-]{0,99}schema|structure|init|tables)[\w-]{0,200}+)\.sql$", re.I)
_UNDO_FILE = lazy(r"(?:[/._-](?:down|rollback|undo|revert)\.sql|/U\d[^/]*__[^/]*)$|/(?:down|rollback|revert)/")
_UNDO_PART = lazy(r"^--+ ?(?:\+goose down|\+migrate down|migrate:down|down(?: migration)?[ \t]*$)", re.I | re.M)
_TABLE_NAME = lazy(r"\b(?:table|rename)\s++(?:(?:if|not|exists|only|to|as)\s++)*+([^\s(]++)")
_TOKEN = lazy(
    r"(?P<comment>--[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?)|'[^']*+'?|\"[^\"]*+\"?"
    r"|(?P<dollar>\$\w{0,30}\$)(?:(?!(?P=dollar)).)*+(?:(?P=dollar))?|(?P<end>;)",
    re.S,
)


@frozen
class Statement:
    path: str
    line: int
    text: str  # without its comments, but with their line breaks

    def line_of(self, name: str) -> int:
        found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.text, re.I)
        return self.line + (self.text.count("\n", 0, found.start()) if found else 0)


def migration_sets(ground: Ground) -> dict[str, list[str]]:
    """The files of each schema, in order, by the folder that holds them."""
    sets: dict[str, list[str]] = {}
    for path in ground.glob("**/*.sql"):
        home = _HOME.search(path)
        if (home or _SCHEMA_FILE.search(path)) and not _UNDO_FILE.search(path):
            folder = posixpath.dirname(path)
            # Some tools give each migration a numbered folder of its own.
            own = re.match(r"\d", posixpath.basename(folder))
            sets.setdefault(posixpath.dirname(folder) if own else folder, []).append(path)
    return {folder: sorted(paths, key=_natural) for folder, paths in sets.items()}


def table_words(ground: Ground) -> set[str]:
    """The words, in lower case, of what the migrations call tables. This needs no SQL parser, which loads slowly."""

    def read() -> set[str]:
        every = (
            each for paths in migration_sets(ground).values() for path in paths for each in statements(ground, path)
        )
        try:
            names = [name for each in every for name in _TABLE_NAME.findall(each.text.lower())]
        except OutOfReach:
            return set()
        return set(re.findall(r"\w+", " ".join(names)))

    return ground.memo("table words", read)


def _natural(path: str) -> tuple[bool, list[str]]:
    """A base schema first, then by number: 2 comes before 10."""
    numbered = any(character.isdigit() for character in "".join(path.split("/")[-2:]))
    return numbered, [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.replace("__", " "))
    ]


def statements(ground: Ground, path: str) -> Iterator[Statement]:
    text = _UNDO_PART.split(ground.text(path), maxsplit=1)[0]
    text = _TOKEN.sub(_replaced, text)
    line = 1
    for piece in text.split("\0"):
        if body := piece.strip():
            yield Statement(path, line + piece[: piece.index(body[0])].count("\n"), body)
        line += piece.count("\n")


def _replaced(token: re.Match[str]) -> str:
    return "\0" if token["end"] else " " + "\n" * token[0].count("\n") if token["comment"] else token[0]
