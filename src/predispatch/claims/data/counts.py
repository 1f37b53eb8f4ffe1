"""What a packet says of how many rows a file has, and which files a folder holds."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, compiled
from predispatch.claims.data.kinds import Bound, FolderClaim, Readings, RowsClaim
from predispatch.claims.data.names import column_for, column_meant, real_columns, singular, spaced
from predispatch.claims.data.tokens import AND, ASIDE, FILE, NAME, NUMBER, PATH, number_of
from predispatch.claims.file_names import has_file_name
from predispatch.claims.mentions import Mention
from predispatch.ground.data.formats import Format, format_of
from predispatch.ground.tree import Kind

_BOUNDS: dict[Bound, str] = {
    "about": "about|around|roughly|approximately|approx\\.?|nearly|almost|circa|~|≈",
    "at least": "at least|over|more than|upwards of",
    "at most": "at most|under|fewer than|less than|up to",
}
_COUNT = (
    rf"(?:(?P<bound>{'|'.join(_BOUNDS.values())}) ?|exactly |only |just |a total of )?(?P<count>{NUMBER})(?P<more>\+"
    rf"| million| thousand)?"
)
_ROW = r"(?P<noun>rows|records|entries|lines|observations|objects|items|elements)"
_WHOLE = (
    r"(?:\b(?:has|have|holds?|contains?|with|are|is|lists?|covers?|comprises|of|all|its|to|totals?|expect"
    r"|and)(?: the)? |[(,:—–] ?|^)"
)
_SOME = (
    r" ?(?:per|for|each|where|whose|that|which|have|has|are|lack|with(?! a header)|without|missing|of (?!data)|above"
    r"|before|at|from|in (?:each|every|which|common))\b"
)
_ANY = f"(?:{FILE}|{PATH})"
_ENTRIES = rf"{_ANY}{ASIDE}(?:{AND}{_ANY}{ASIDE}){{0,200}}+"
_FOLDER = rf"(?P<folder>{PATH})(?: (?:folder|directory))?"
_FILES = rf"{_COUNT} (?P<sort>(?:[\w.-]+ ){{0,2}}?)(?P<noun>files|csvs|tsvs|spreadsheets|migrations)\b"
_HOLDS = (
    r"(?:,? (?:which|that))?(?: (?:currently|already|now))?(?: (?:holds|contains|has|includes|with|holding|containing"
    r"|consists of)|:| \()"
)


def _counted(found: re.Match[str]) -> dict[str, object]:
    bound = next((name for name, words in _BOUNDS.items() if re.fullmatch(words, found["bound"] or "")), "exactly")
    scale = {" million": 10**6, " thousand": 1000}.get(found["more"], 1)
    bound = "at least" if found["more"] == "+" else "about" if scale > 1 and bound == "exactly" else bound
    return {"count": number_of(found["count"]) * scale, "bound": bound}


def rows(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(
        rf"{_WHOLE}{_COUNT} (?:data )?{_ROW}\b(?!{_SOME})",
        rf"\bthe {_COUNT} (?:data )?{_ROW} (?:of|in|from) {FILE}(?! (?:where|that|whose|with))",
        rf"\ball {_COUNT} (?:data )?{_ROW} (?:of|in|from) {FILE}",
        rf"(?:^|\b(?:data|of|its|the) )(?P<noun>rows|records|row count|record count)(?::| is| =) {_COUNT}\W*$",
        rf"\b{_COUNT}-(?P<noun>row|record)\b".replace(r"(?![\w-]|", r"(?!\w|"),
    ):
        partial = re.search(
            rf"\b(?:batch|chunk|page|sample|group|block|limit|each|every|per|first|last|title|preamble"
            rf"|header)\w*\b[^,]*$|{NAME} $",
            said.before,
        )
        lines = said.found["noun"] == "lines" or bool(
            re.search(r"\b(?:including|counting|with) the header", said.after)
        )
        by_line = all(format_of(path) in (Format.DELIMITED, Format.JSON_LINES) for path in said.topic.paths)
        if not partial and (by_line or not lines):
            sure = not said.topic.rival and (
                not said.document or said.found["noun"] in ("records", "rows", "objects", "lines")
            )
            total = len(said.topic.paths) > 1 and not re.search(r"\beach\b|\bboth\b", clause.text)
            yield from said.claims(RowsClaim, sure=sure and not total, lines=lines, **_counted(said.found))
    yield from _distinct(clause)


def _distinct(clause: Clause) -> Iterator[Readings]:
    for said in clause.stated(
        rf"{_WHOLE}{_COUNT} (?P<distinct>(?:distinct|different|unique) )?(?P<noun>\w+)\b(?!{_SOME})"
    ):
        noun, fields = said.value("noun"), _counted(said.found)
        column = column_meant(said) if noun in ("values", "labels", "codes") else column_for(noun, real_columns(said))
        stems = {singular(word) for path in said.topic.paths for word in spaced(posixpath.basename(path)).split()}
        listed = bool(re.match(r"has|have|hold|contain|list|cover|are", said.found[0])) and not said.topic.rival
        if (
            column
            and (said.found["distinct"] or column != noun)
            and not re.search(r"\b(?:each|every|per)\b", said.before)
        ):
            yield from said.claims(RowsClaim, {"column": column}, {}, sure=listed, **fields)
        elif singular(noun) in stems and noun.endswith("s") and not column and said.document:
            yield from said.claims(RowsClaim, sure=listed, **fields)


def folders(clause: Clause) -> Iterator[Readings]:
    yield from _listings(clause)
    yield from _sources(clause)
    for found, folder in _about_folders(
        clause,
        rf"{_FOLDER}{_HOLDS} ?(?:the |these )?{_FILES}",
        rf"\b(?P<lead>there are|all|the|its|are|has|reads?|loads?) {_FILES} (?:are |live |sit )?(?:in|under|inside"
        rf"|from|of) (?:the )?{_FOLDER}",
        rf"^{_FILES} (?:are|live|sit) (?:in|under) (?:the )?{_FOLDER}",
        rf"^in {_FOLDER},? (?:there are|you will find|are) {_FILES}",
    ):
        sort = [clause.lexicon.value(word).lstrip("*.").lower() for word in found["sort"].split()]
        sort += {"csvs": ["csv"], "tsvs": ["tsv"], "files": []}.get(found["noun"], [found["noun"]])
        extension = next((word for word in sort if has_file_name(f"x.{word}")), None)
        fields = _counted(found)
        # "The three yearly files" and "three files that do X" may be only some of those that are there.
        some = set(sort) - {extension, "data"} or re.match(
            r" (?:that|which|with|for|named|matching|to|need|us)", clause.text[found.end() :]
        )
        aside = found.start() > 4 and "(" in found[0]  # "the exports are in `out/` (6 files)" counts only those
        if fields["bound"] == "exactly" and (
            aside
            or some
            or (found.groupdict().get("lead") not in (None, "there are", "all") and not format_of(f"x.{extension}"))
        ):
            fields["bound"] = "at least"
        yield (FolderClaim(subject=folder, pattern=f"*.{extension}" if extension else "*", **fields, **clause.place()),)  # type: ignore[arg-type]


def _sources(clause: Clause) -> Iterator[Readings]:
    """A folder of inputs that is not there."""
    for found in compiled(
        rf"\b(?:tables|csvs|(?:csv|data|input|source|raw) files|data|inputs) (?:in|under|from) (?:the )?{_FOLDER}"
    ).finditer(clause.text):
        mention, before = clause.lexicon.mentions[found["folder"]], clause.text[: found.start()]
        stated = not (stance.supposed(before) or stance.denied(before) or stance.of_output(before))
        if stated and mention.folder and mention.place.kind is Kind.MISSING and "*" not in mention.path:
            yield (FolderClaim(subject=mention.path, **clause.place()),)


def _listings(clause: Clause) -> Iterator[Readings]:
    for found, folder in _about_folders(
        clause,
        rf"{_FOLDER}{_HOLDS}:? ?(?:[\w-]+,? ){{0,5}}?(?:[\w-]+(?::| [-–—]| ?\() ?)?(?P<files>{_ENTRIES})",
        rf"\b(?:files|tables|csvs|inputs) (?:in|under) {_FOLDER}(?: are|:| \()(?: named"
        rf"| called)?:? ?(?P<files>{_ENTRIES})",
        rf"(?P<files>{_ENTRIES}),? (?:(?:which|both|all) )?(?:is|are|lives?|sits?|can be found)(?: both| all| kept"
        rf"| stored)? (?:in|under) (?:the )?{_FOLDER}",
        rf"\b(?:read|load|parse|open)s? (?P<files>{_ENTRIES}) (?:from|in|under) (?:the )?{_FOLDER}",
        rf"^(?:in|under) {_FOLDER},? (?:there (?:is|are)|you will find|are) (?P<files>{_ENTRIES})",
        rf"\b(?:is|are|lives?|sits?) (?:in|under) {_FOLDER}(?:,? as|,? named|,? in|:) (?P<files>{_ENTRIES})",
    ):
        letters = compiled(_ANY).findall(re.sub(r"\([^()]*\)", "", found["files"]))
        mentions = [clause.lexicon.mentions[each] for each in letters if each in clause.lexicon.mentions]
        names = tuple(_inside(folder, each) for each in mentions if not each.stance.action and "*" not in each.path)
        # A listing of code is the path rules' to check: a plan shows the layout that it is heading for in this way too.
        if any(map(format_of, names)) and not stance.illustrated(clause.text[: found.start("files")]):
            exact = bool(re.search(r"\b(?:only|exactly|just)\b", found[0]) or re.search(r"nothing else", clause.text))
            yield (FolderClaim(subject=folder, files=names, exact=exact, **clause.place()),)


def _inside(folder: str, mention: Mention) -> str:
    written = mention.token.text.rstrip("/")
    return (
        mention.path.removeprefix(f"{folder}/") if "/" in written and mention.path.startswith(f"{folder}/") else written
    )


def _about_folders(clause: Clause, *patterns: str) -> Iterator[tuple[re.Match[str], str]]:
    if not any(each.folder for each in clause.reading.mentions_in(clause.phrase.sentence)):
        return
    for found in (each for pattern in patterns for each in compiled(pattern).finditer(clause.text)):
        mention, before = clause.lexicon.mentions[found["folder"]], clause.text[: found.start()]
        unsure = mention.place.others or mention.stance.action or mention.stance.example or "*" in mention.path
        if mention.folder and not (
            unsure or stance.supposed(before) or stance.denied(before + found[0]) or stance.of_output(before)
        ):
            yield found, mention.path
