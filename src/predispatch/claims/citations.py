"""Line numbers that a packet cites: `path:12-40`, or "around line 80" of a file named earlier."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.claims.file_names import has_file_name
from predispatch.claims.kinds import CitationClaim
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.path_tokens import RANGES, Lines, parse_ranges, spell_ranges
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.change import Action, Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.packet.block import Shape

_IN_WORDS = lazy(
    rf"(?<![\w-])(?:[Ll]ines? (?=[~\d])|(?=~?L\d{{2}}))({RANGES}(?: (?:to|through) \d{{1,7}})?)(?![\w%]|\.\d)"
)
_RUNS = (" via ", " runs ", " running ", " calls ", " calling ", " invokes ")
_OPENING_COMMENT = lazy(r"(?:[ \t]*+(?:#|//) [^\n]{0,200}+\n){1,2}")
_FILE_NAME = lazy(r"[\w.-]{1,200}+")
_BARE = lazy(rf":{RANGES}")
_OF_ANOTHER = lazy(r"(?:[A-Z]{4}|\b(?:spec|plan|doc|design|output|log))\W{1,3}[Ll]ines? ")
_OF_SOMETHING = lazy(r" of\s(?!(?:it|(?:that|this|the(?: same)?) file)\b)")
_OF_FILE = lazy(r"\)? (?:of|in) (?:the )?")


@frozen(eq=False)
class Citation:
    sentence: Sentence
    start: int  # where in the sentence it stands
    end: int
    file: Mention
    lines: Lines
    inferred: bool = False  # the words do not say for certain which file it is of

    @property
    def line(self) -> int:
        return self.sentence.line_at(self.start)


def find_citations(reading: Reading) -> Iterator[Citation]:
    edited = {
        each.path: each for each in files_in(reading.mentions) if each.stance.action in (Action.EDIT, Action.WRITE)
    }
    only = next(iter(edited.values())) if len(edited) == 1 else None
    recent = None  # the file that the text was last about, if that is clear
    for sentence in reading.sentences:
        named = [each for each in reading.mentions_in(sentence) if not each.folder]
        if sentence.block.shape is Shape.HEADING or re.match(r"\W*step \d", sentence.text, re.I):
            recent = None
        for each in named:
            if each.token.lines:
                yield Citation(sentence, each.token.start, each.token.end, each, each.token.lines)
        for match in _IN_WORDS.finditer(sentence.masked):
            file = _file_of(match, named)
            if meant := file or (None if named else _over(reading, sentence) or recent or only):
                inferred = file is None or _is_only_run(file) or _is_apart(file, match)
                yield Citation(sentence, match.start(), match.end(), meant, parse_ranges(match[1]), inferred)
        if named:
            in_list = named[0].stance.listed and (
                sentence.block.shape is not Shape.PARAGRAPH or bool(sentence.block.tags)
            )
            recent = named[0] if len({each.path for each in named}) == 1 and not in_list else None


def find_loose_citations(reading: Reading) -> Iterator[Citation]:
    """The lines that `find_citations` has no file for, and those written as `:12`. Any of the packet's may be meant."""
    first = next((each for each in reading.mentions if not each.folder), None)
    placed = {(each.sentence, each.start) for each in find_citations(reading)} if first else set()
    for sentence in reading.sentences if first else ():
        for match in _IN_WORDS.finditer(sentence.masked):
            if first and (sentence, match.start()) not in placed and not _OF_ANOTHER.search(sentence.masked):
                yield Citation(sentence, match.start(), match.end(), first, parse_ranges(match[1]), True)
        for span in (each for each in sentence.spans if _BARE.fullmatch(each.text)):
            cited = [each for each in reading.mentions_in(sentence) if each.token.end <= span.start]
            if cited and has_file_name(cited[-1].path):
                yield Citation(sentence, span.start, span.end, cited[-1], parse_ranges(span.text), True)


def find_comment_citations(reading: Reading) -> Iterator[tuple[Snippet, CitationClaim]]:
    """A code block may open with a comment that says where it goes. One that cites twice is about several places."""
    for snippet in reading.snippets:
        comment = _OPENING_COMMENT.match(snippet.text) if snippet.path and snippet.role is not Role.EXAMPLE else None
        if comment and (match := _IN_WORDS.search(comment[0])) and len(_IN_WORDS.findall(snippet.text)) == 1:
            name = posixpath.basename(snippet.path or "")
            if all(each.endswith(name) for each in _FILE_NAME.findall(comment[0]) if has_file_name(each)):
                first, last = parse_ranges(match[1])[0]
                subject, quote = f"{snippet.path}:{spell_ranges(((first, last),))}", mask(" ".join(comment[0].split()))
                line = snippet.line + comment[0].count("\n", 0, match.start())
                yield snippet, CitationClaim(subject=subject, line=line, quote=quote, first=first, last=last)


def _over(reading: Reading, sentence: Sentence) -> Mention | None:
    """The one file that the item above a nested item names."""
    block = sentence.block
    parent = block.leads[0] if block.leads and block.shape is Shape.ITEM and block.level else None
    above = (each for each in files_in(reading.mentions) if parent and each.sentence.block.text == parent)
    named = {each.path: each for each in above if each.line < sentence.line}
    return next(iter(named.values())) if len(named) == 1 else None


def _is_only_run(file: Mention) -> bool:
    """In "CI does that via `check.sh` (line 61)", the line may be where the script is run."""
    return file.sentence.masked[: file.token.start].endswith(_RUNS)


def _is_apart(file: Mention, match: re.Match[str]) -> bool:
    """Whether the lines come in a later clause than the file, or are said to be of something else."""
    between = match.string[file.token.end : match.start()]
    return bool(between) and (";" in between or _OF_SOMETHING.match(match.string, match.end()) is not None)


def _file_of(match: re.Match[str], named: list[Mention]) -> Mention | None:
    following = _OF_FILE.match(match.string, match.end())
    if following and (after := next((each for each in named if each.token.start == following.end()), None)):
        return after
    before = [each for each in named if each.token.end <= match.start()]
    return before[-1] if before else named[0] if len(named) == 1 else None
