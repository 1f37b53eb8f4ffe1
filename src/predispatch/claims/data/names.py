"""Lists of names, in backticks or bare, and the columns that they mean."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from predispatch.claims.data.clause import Clause, Said, compiled
from predispatch.claims.data.tokens import AND, FILE, NAME, NAMES, PATH
from predispatch.core.errors import OutOfReach
from predispatch.core.text import words
from predispatch.ground.data.survey import survey

# Words that end a bare name.
_STOPS = words(
    "a an the in of for from to with as at by on is are be was that which where each every all per it its this these "
    "not no and or but so than then only also has have holds hold contains contain respectively plus among etc "
    "separated delimited named called listed described shown below above following follows we you there they "
    "column columns field fields key keys"
)
_KEY_SUFFIXES = ("", " id", " code", " key", " no", " number", " name", " label")


def quoted_names(clause: Clause, text: str) -> list[str]:
    """The names in a list, without those in its asides. `a, b, c` in one pair of backticks is a list too."""
    names = [
        _unquoted(clause.lexicon.value(each))
        for each in compiled(NAME).findall(re.sub(r"\([^()]*\)", "", text) or text)
    ]
    if len(names) == 1 and re.fullmatch(r"\(?[\w\" .-]++(?:(?:[,;|]|\\t)[\w\" .-]++)++\)?", names[0]):
        return [each.strip('"() ') for each in re.split(r"[,;|]|\\t", names[0])]
    return names


def _unquoted(name: str) -> str:
    return name[1:-1] if re.fullmatch(r"""'[^']+'|"[^"]+["]""", name) else name


def list_at(clause: Clause, start: int) -> tuple[list[str], bool, str]:
    """The list that starts at an offset: its names, whether they are bare, and the text after it."""
    if quoted := compiled(NAMES).match(clause.text, start):
        return quoted_names(clause, quoted[0]), False, clause.text[quoted.end() :]
    names, at = list[str](), start
    while item := compiled(r"[\w%][\w%.-]*+(?: [\w%][\w%.-]*+){0,3}").match(clause.text, at):
        parts = clause.cased(item, 0).split()
        stop = next((n for n, word in enumerate(parts) if _stops(word)), len(parts))
        if not 0 < stop < 4:
            break
        name = " ".join(parts[:stop])
        names.append(clause.lexicon.value(name.rstrip(".")))
        start = at + len(name)
        joined = compiled(rf"(?: ?\([^()]*\))?{AND}").match(clause.text, start)
        if not joined or (len(names) > 1 and re.search(r"\b(?:and|or)\b", clause.text[at - 9 : at])):
            break
        at = joined.end()
    return names, True, clause.text[start:]


def _stops(word: str) -> bool:
    return (word.lower().rstrip(".") in _STOPS and word != "A") or bool(compiled(f"{FILE}|{PATH}").search(word))


def spaced(name: str) -> str:
    return " ".join(re.split(r"[\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())).strip()


def singular(word: str) -> str:
    return re.sub(r"ies$", "y", re.sub(r"(?<=[xs])es$|(?<![se])s$|(?<=[^i]e)s$", "", word))


def column_for(word: str, columns: Sequence[str]) -> str | None:
    """The column that a word stands for: "district" for `District`, `district_id` or `district_code`."""
    if word in columns:
        return word
    by_words = {spaced(column): column for column in reversed(columns)}
    said = spaced(word)
    stems = (said, singular(said), re.sub(r" (?:id|code|label|name|value)s?$", "", said))
    return next((by_words[stem + end] for stem in stems for end in _KEY_SUFFIXES if stem + end in by_words), None)


def column_like(word: str, columns: Sequence[str]) -> str | None:
    """More loosely, the column that shares a word with a description."""
    said = {singular(each) for each in spaced(word).split()}
    alike = (column for column in columns if said & {singular(each) for each in spaced(column).split()})
    return column_for(word, columns) or next(alike, None)


def real_columns(said: Said) -> list[str]:
    return [column for table in said.tables for column in table.columns]


def labels(said: Said) -> dict[str, str]:
    """The values of the columns that hold few, by their words."""
    found: dict[str, str] = {}
    with suppress(OutOfReach):
        for column in (each for table in said.tables for each in survey(table).columns):
            found.update((singular(spaced(value)), value) for value in column.values or ())
    return found


def columns_in(said: Said, text: str) -> list[str]:
    """The columns that some words of the clause name, in order."""
    columns, value = real_columns(said), said.clause.lexicon.value
    tokens = re.findall(r"\w+", text)
    pairs = (f"{first} {second}" for first, second in zip(tokens, [*tokens[1:], ""], strict=False))
    found = (
        column_for(pair, columns) or column_for(value(word), columns) for word, pair in zip(tokens, pairs, strict=True)
    )
    return unique(filter(None, found))


def column_meant(said: Said) -> str:
    """The one column that a remark is about, if the clause names one right by it."""
    beside = compiled(rf"({NAME})|\b(\w+) (?:column|field)\b|\bcolumn (\w+)|^(?:the )?(\w+) (?:is|has|uses|values)\b")
    columns, value = real_columns(said), said.clause.lexicon.value
    named = (column_for(value(each[each.lastindex or 0]), columns) for each in beside.finditer(said.clause.text))
    found = unique(filter(None, named))
    return found[0] if len(found) == 1 else ""


def unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
