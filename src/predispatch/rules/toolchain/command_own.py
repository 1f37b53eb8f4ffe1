"""A program that the repository builds is given only the subcommands and options that it has."""

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from predispatch.claims import cues
from predispatch.claims.file_names import is_test, language_family
from predispatch.core.change import Role
from predispatch.core.claim import Claim, Intent
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.core.text import clip
from predispatch.ground.evidence import cite
from predispatch.ground.toolchain.command_lines import CommandLine, command_line
from predispatch.ground.toolchain.documents import Entry
from predispatch.ground.toolchain.programs import programs
from predispatch.rules.case import Case, Rule
from predispatch.rules.toolchain.long_options import OPTION, long_options
from predispatch.rules.toolchain.plan_text import afterwards, before_and_own

_CALL = lazy(r"[ \t]*+(?:\$ )?(?:(?:uv|poetry) run )?(?:\./[\w/]*/|\./)?([\w-]++) ([a-z-][^|&;#<>\"'`$(\[]*+)")
_WORD = lazy(r"[a-z][a-z-]++")
_GIVEN_FREE = ("help", "completion", "--help", "--version", "--install-completion", "--show-completion")
_ADDS = lazy(
    r"\b(?:add\w*|new|implement\w*|creat\w+|introduc\w+|propos\w+|future|renam\w+|remov\w+|invalid|unknown|provides?"
    r"|build|support\w*|expos\w+|could|would|recommend\w*)\b"
)
# A command that is only named is most often one that the plan is to bring.
_RUNS = lazy(r"\b(?:(?:re-?)?run|runs|running|use|using|execute|call|invoke|via|with|show|review)\b[^.;]{0,30}$|\|$")
_PROPOSES = lazy(r"\b(?:new|propos\w+|future|recommend\w*|design|planned|enhancements?)\b")


def check(case: Case) -> Iterator[Ruling]:
    told: set[str] = set()
    # A synopsis, with its `[--option]`, designs a command.
    calls = [(line, found) for line, text in _commands(case) if "[--" not in text and (found := _CALL.match(text))]
    own = case.tree.memo("programs", lambda: programs(case.tree)) if calls else {}
    for line, call in calls:
        reads = command_line(case.tree, own[call[1]]) if call[1] in own else None
        fault = reads and _fault(reads, call[2].split())
        if reads and fault and fault[0] not in told and not _planned(case, reads, fault[0], call[1]):
            word, under, entry, choices = fault
            told.add(word)
            near = ", ".join(f"`{each}`" for each in nearest(word, choices, cutoff=50, limit=3))
            sort = "option" if word.startswith("-") else "subcommand"
            yield violated(
                Claim(subject=word, line=line, quote=clip(call.string.strip()), intent=Intent.PRESUMED),
                f"`{' '.join((call[1], *under))}` has no {sort} `{word}`, and no task adds it.",
                cite(case.tree, entry.path, entry.line),
                fix=f"The nearest it has: {near}." if near else f"Use one that it has, or add the {sort} in a task.",
                blocking=False,
            )


def _commands(case: Case) -> Iterator[tuple[int, str]]:
    for sentence in case.reading.sentences:
        for span in (each for each in sentence.spans if " " in each.text):
            before, after = cues.around(sentence, span.start, span.end)
            if _RUNS.search(before) and not (cues.negated(before) or cues.hedged(before, after)):
                yield sentence.line_at(span.start), span.text
    for snippet in case.reading.snippets:
        if language_family(snippet.language) in ("shell", "markdown", "") and snippet.role is not Role.OLD:
            block = next((each for each in case.reading.blocks if each.line == snippet.line - 1), None)
            labels = map(str.lower, (snippet.lead, *block.leads, *block.headings)) if block else ()
            if not any(map(_PROPOSES.search, labels)):
                yield from enumerate(snippet.text.split("\n"), snippet.line)


def _fault(reads: CommandLine, given: list[str]) -> tuple[str, list[str], Entry, list[str]] | None:
    """The first word that it would refuse, the subcommands before that, where they are declared, and what it takes."""
    under: list[str] = []
    known: list[str] | None = list(reads.commands)
    for word in takewhile(lambda each: _WORD.fullmatch(each) and each not in _GIVEN_FREE, given):
        if known is None:
            break
        if word not in known:
            opened = any(reads.is_open(path) and word in text.lower() for path, text in reads.texts.items())
            return None if opened else (word, under, reads.commands[(under or known)[-1]][-1], known)
        under.append(word)
        known = reads.under(word)
    # A word that was not followed may be a subcommand with options of its own.
    words = (*under, *(each for each in given if each in reads.commands))
    paths = {each.path for word in words for each in reads.commands[word]}
    if not under or any(map(reads.is_open, paths)):
        return None
    refused = next((each for each in long_options(given, _GIVEN_FREE) if not reads.takes(each, paths)), None)
    takes = [each for path in sorted(paths) for each in OPTION.findall(reads.texts[path])]
    return (refused, under, reads.commands[under[-1]][-1], takes) if refused else None


def _planned(case: Case, reads: CommandLine, word: str, program: str) -> bool:
    """Whether the plan speaks of adding it, or works on the command line and has the word in more than commands."""
    name = word.lstrip("-").replace("-", "[-_ ]?")
    spelled = re.compile(rf"(?<![a-z]){name}(?![a-z])")
    as_such = re.compile(
        rf"(?:`|--|{re.escape(program)} (?:\w+ )?){name}\b|\b{name}\W* (?:(?:sub)?command|flag|option)"
    )
    if any(_ADDS.search(each) for each in case.reading.bearings.text.lower().split("\n") if as_such.search(each)):
        return True
    folders = {posixpath.dirname(each) for each in reads.texts}
    touched = (
        (reading, path)
        for reading in (*before_and_own(case), *afterwards(case))
        for path in reading.changed_paths
        if path.endswith(reads.kind) and not is_test(path)
    )
    texts = {reading.bearings.text for reading, path in touched if posixpath.dirname(path) in folders}
    return any(spelled.search(re.sub(rf"{re.escape(program)} [^`\n]*", "", each.lower())) for each in texts)


RULE = Rule("command-own", "A program of the repository is given only the subcommands and options that it has.", check)
