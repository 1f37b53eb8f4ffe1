"""Finding shell text in a packet: in code blocks, in code spans, in `<automated>` tags and bare in a sentence."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest

from predispatch.claims import cues
from predispatch.claims.commands.programs import KNOWN, TASK_RUNNERS
from predispatch.claims.file_names import language_family
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, plain_text
from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.packet.block import Block, Shape
from predispatch.syntax.shell_words import program_name

_FIRST_WORD = lazy(r"[\s(!]*+(?:\$ )?(?:\w++=\S*+\s++)*+(\S++)( ?)")
_BARE = lazy(r"(?<![\w/-])(?:npm|pnpm|yarn|bun) run [a-z][\w:-]*(?<![:-])|(?<![\w/-])npm test\b", re.A)
_RUN_LABEL = lazy(r"\W*+(?:run|verify|command|check)\W{0,3}:[\s*]*+(?=[^`]*$)", re.I)
_PROSE = lazy(
    r"\s(?:the|and|that|should|passes|succeeds|shows|returns|exits|compiles|builds|works|prints|is|are|with|without|[—–→])(?:\s|$)"
)
_QUOTED = lazy(r""""[^"]*+"|'[^']*+'|#.*""")
_FROM_PYTHON = lazy(r"""(?:sys\.executable|["']python3?["']),\s*+["']-m["'],\s*+["']([\w.]++)["']""")
_IN_FOLDER = lazy(
    r"(?:(?:,|,? and|,? then) `[^`]{1,200}`){0,4} \(?(?:in|from|inside) (?:the )?(?=`|[\w./-]*/)`?([\w./-]*[\w/])"
)
_STEP = lazy(r"\W*+step \d", re.I)
_ALONE = words("pytest make tox nox mypy tsc")
_TERMINALS = ("shell", "shell-session", "shellscript", "terminal")


@frozen(eq=False)
class Script:
    text: str
    line: int
    block: Block
    before: str  # the plain text that leads up to it
    after: str = ""  # and that follows it in its sentence
    sentence: Sentence | None = None  # None for a code block
    shown: bool = False  # an illustration or a remark, which nobody is told to run
    embedded: bool = False  # run by the packet's code rather than by its worker
    step: str = ""  # the "Step 2: ..." line that it comes under
    following: Block | None = None
    folder: str = ""  # where its sentence says to run it

    @property
    def delimited(self) -> bool:
        """Whether backticks, a fence or a tag show where it ends."""
        return self.sentence is not None or self.block.shape is Shape.FENCE or self.block.tags[:1] == ("automated",)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


def find_scripts(reading: Reading) -> Iterator[Script]:
    around: dict[int, tuple[str, Block | None]] = {}
    step = ""
    for block, following in zip_longest(reading.blocks, reading.blocks[1:]):
        if _STEP.match(block.text) or block.shape is Shape.HEADING:
            step = "" if block.shape is Shape.HEADING else block.text.partition("\n")[0]
        around[id(block)] = step, following
    for script in _scripts(reading):
        step, following = around[id(script.block)]
        yield replace(script, step=step, following=following)


def _scripts(reading: Reading) -> Iterator[Script]:
    fences = {each.line: each for each in reading.snippets}
    sentences: dict[int, list[Sentence]] = {}
    for sentence in reading.sentences:
        sentences.setdefault(id(sentence.block), []).append(sentence)
    taken = 0
    for block in reading.blocks:
        if block.line <= taken:
            continue
        if block.shape is Shape.FENCE:
            yield from _fenced(block, fences[block.line + 1]) if block.line + 1 in fences else ()
        elif whole := _whole(block, reading):
            taken = whole.line + whole.text.count("\n") if block.tags[:1] == ("automated",) else 0
            yield whole
        else:
            yield from (script for each in sentences.get(id(block), ()) for script in _inline(each))


def starts_command(text: str, *, alone: bool = False) -> bool:
    first = _FIRST_WORD.match(text)
    if first is None:
        return False
    if first[1].startswith("./"):
        return bool(first[2]) or first[1].endswith(".sh")
    name = program_name(first[1])
    return (name in KNOWN or name in ("[", "[[")) and (bool(first[2]) or alone or name in _ALONE)


def _is_prose(text: str) -> bool:
    return _PROSE.search(_QUOTED.sub("", text)) is not None


def _fenced(block: Block, snippet: Snippet) -> Iterator[Script]:
    text, before = snippet.text, plain_text(snippet.lead[-400:])
    if language_family(snippet.language) == "python" and snippet.role is Role.NEW:
        for found in _FROM_PYTHON.finditer(text):
            line = snippet.line + text.count("\n", 0, found.start(1))
            yield Script(f"python -m {found[1]}", line, block, "", embedded=True)
    lines = text.split("\n")
    code = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    plain = snippet.language in ("", "text") and bool(code) and starts_command(code[0]) and not _is_prose(code[0])
    if not (plain or language_family(snippet.language) in _TERMINALS) or text.lstrip().startswith("#!"):
        return
    if any(line.startswith("$ ") for line in code):  # a session: the other lines are output
        continued = [False, *(line.endswith("\\") for line in lines)]
        kept = (line if line.startswith("$ ") or continued[at] else "" for at, line in enumerate(lines))
        text = "\n".join(line.removeprefix("$ ") for line in kept)
    shown = snippet.role is not Role.NEW or (snippet.path is not None and not plain)
    shown = shown or cues.illustrative(before)
    yield Script(text, snippet.line, block, before, shown=shown)


def _whole(block: Block, reading: Reading) -> Script | None:
    """A command with no backticks round it, that is all of its block."""
    text, label = block.text, _RUN_LABEL.match(block.text)
    if block.tags[:1] in (("automated",), ("verify",)):
        text = _tagged(block, reading) if block.tags[0] == "automated" else text
        text = _unescaped(text)
    elif label:
        text = text[label.end() :]
    else:
        return None
    sure = block.tags[:1] == ("automated",) and re.match(r"[a-z!(\[.]|[A-Z_]+=", text) is not None
    english = text.partition(" ")[0] in (*TASK_RUNNERS, "test", "find", "go") and not sure and text.count(" ") > 3
    if (sure or starts_command(text)) and not english and not _is_prose(text.partition("\n")[0]):
        return Script(text, block.line, block, plain_text(label[0]) if label else "")
    return None


def _unescaped(text: str) -> str:
    if not re.search(r"&(?:amp|lt|gt|quot);", text):
        return text
    import html  # its table of entities is slow to load

    return html.unescape(text)


def _tagged(block: Block, reading: Reading) -> str:
    """All that stands in an `<automated>` tag, with the blank lines and indentation that blocks lose."""
    lines = reading.ground.base.memo(reading.bearings, lambda: reading.bearings.text.split("\n"))
    text, closed, _ = "\n".join(lines[block.line - 1 : block.line + 200]).partition("</automated>")
    start = text.find(block.text.partition("\n")[0])
    if not closed or start < 0 or "\n" in text[:start]:
        return block.text
    first, _, rest = text[start:].rstrip().partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".rstrip()


def _inline(sentence: Sentence) -> Iterator[Script]:
    listed = sentence.block.headings[:1] and re.fullmatch(r"\W*verif\w+\W*", sentence.block.headings[0], re.I)
    found = [
        (span.start, span.end, span.text.removeprefix("$ "))
        for span in sentence.spans
        if starts_command(span.text) or (listed and span.text == sentence.text.strip("` \n") and " " in span.text)
    ]
    found += ((each.start(), each.end(), each[0]) for each in _BARE.finditer(sentence.masked))
    for start, end, text in sorted(found):
        before, after = cues.around(sentence, start, end)
        shown = cues.illustrative(before) or cues.negated(before) or cues.elsewhere(f"{before} ¤ {after}")
        if re.search(r""" -[ce] ["']\s*\n""", sentence.text[start:end]):
            shown = True  # a program whose line ends and indentation are lost
        text = text.replace("\\|", "|") if sentence.block.shape is Shape.ROW else text
        folder = told[1] if (told := _IN_FOLDER.match(sentence.text, end)) else ""
        yield Script(text, sentence.line_at(start), sentence.block, before, after, sentence, shown, folder=folder)
