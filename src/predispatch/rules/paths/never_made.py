"""A missing source file that the plan never says it makes. How the plan treats it decides whether that warns."""

import posixpath
import re

from predispatch.claims import cues
from predispatch.claims.citations import find_citations
from predispatch.claims.commands.steps import find_steps
from predispatch.claims.file_names import extension, is_source, is_test
from predispatch.claims.mentions import Mention, files_in
from predispatch.core.change import Action, Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.packet.block import Shape
from predispatch.rules.case import Case

_NEW_WORD = r"(?:creat\w+|new|scaffold\w*|extract\w*|split|mov(?:e|ed|es|ing)|renam\w+|introduc\w+|🆕)"
_NEW_BEFORE = lazy(rf"(?:\b{_NEW_WORD}\b[^.;]{{0,60}}|── |(?:→|->)[ `]{{0,8}})[\w./`*@-]{{0,200}}+$", re.I)
_NEW_AFTER = lazy(rf"[^\w\n]{{0,12}}(?:\w+ ){{0,3}}{_NEW_WORD}\b(?! (?:\w+ )?(?:from|out of)\b)", re.I)
_MAKES = lazy(
    rf"\b(?:{_NEW_WORD}|(?:writ|defin|generat|produc|provid|includ|cover|expos)(?:e|es|ed|ing)?|add(?:s|ed|ing)?"
    r"|implement(?:s|ed|ing)?|build|set up|failing|propos\w+|planned|future|will|would|could)\b|── |🆕",
    re.I,
)
_AS_IT_IS = lazy(r"\W{0,4}\((?:[^()]{0,40}, )?(?:existing|current|already|unchanged)\b| ?[—–:-] (?:the )?existing\b")
_EXISTING = lazy(r"^\W*+(?:existing|current)(?: \w+){1,3} ?:$")
_EDITS = lazy(
    rf"(?:{cues.CLAUSE}|\")(?:update|modify|extend|remove|delete|fix|replace|refactor|migrate|adjust|drop|simplify"
    r"|deprecate|preserve|keep) (?!(?:\w+ )?(?:endpoint|command|handler|tool)\b)"
)
_USES = lazy(r"\W*(?:re-?)?(?:run|inventory|inspect|audit|review|read|check|confirm|verify|search|trace) ")
_BEFORE = lazy(r"^[ \t]*+(?:#|//) *+(?:before|old|current(?:ly)?|existing|was)(?: \w+)? *+(?:$|[:(-])", re.I | re.M)
_APPENDS = lazy(r"[ \t]*+(?:#|//) *+(?:add|append) to (?:the )?(?:end of )?(\S++)", re.I)
_OF_AN_OBJECT = lazy(r"\b(?:self|this)\.\w")
_OWNER = lazy(r"\b(?:class|impl|trait|extension|struct)\b")


def treatment_of(case: Case, mentions: list[Mention]) -> str | None:
    """Words that end "The file does not exist, but ..."."""
    path = mentions[0].path
    if not is_source(path) or "/" not in path or called_new(case, path):
        return None
    commands = {each.line for each in case.found(find_steps) if path in each.statement.text}
    if all(each.line in commands for each in mentions):
        return None  # for `command-file` to report
    sure = [each for each in mentions if not cues.hedged(*each.around)]
    if any(each.file in sure and not each.inferred for each in case.found(find_citations)):
        return "the task cites its lines"
    if any(_AS_IT_IS.match(each.around[1]) or _EXISTING.search(each.around[0]) for each in sure):
        return "the task speaks of what is in it already"
    if sign := _shown_as_a_part(case, path):
        return sign
    if not sure or any(_MAKES.search(label) for each in mentions for label in each.labels[:1]):
        return None
    made_first = mentions[0].stance.action and _MAKES.search(mentions[0].around[0])
    if not (is_test(path) or made_first) and any(map(_is_edited, sure)):
        return "the task describes an edit to it"
    if not (case.after.exists(path) or case.reading.shared) and any(map(_is_used, sure)):
        return "the task uses it"
    if any(_MAKES.search(line) for line in _lines_about(case, path)):
        return None
    if not case.after.exists(path):
        return "it is named among files that exist" if any(_among_real(case, each) for each in sure) else None
    whole = any(each.path == path for each in case.reading.snippets)
    if not (whole or is_test(path)) and _only_one_missing(case, path):
        return "the other files that the task changes do, and nothing says that this one is new"
    return None


def part_shown(case: Case, snippet: Snippet) -> str | None:
    """For a file that only a comment in a code block names."""
    path = snippet.path or ""
    return None if not is_source(path) or called_new(case, path) else _shown_as_a_part(case, path)


def called_new(case: Case, path: str) -> bool:
    name, text = posixpath.basename(path), case.reading.bearings.text
    return any(
        _NEW_BEFORE.search(text[max(each.start() - 200, 0) : each.start()].rpartition("\n")[2])
        or _NEW_AFTER.match(text, each.end())
        for each in re.finditer(re.escape(name), text)
    )


def _lines_about(case: Case, path: str) -> list[str]:
    """Of the whole plan. `tide_table.py` is also "the tide table" and `TideTable`."""
    parts = re.findall(r"[A-Z]?[a-z\d]+|[A-Z]+", posixpath.basename(path).partition(".")[0])
    spelled = re.compile("[-_ ]?".join(parts) if len(parts) > 1 else re.escape(posixpath.basename(path)), re.I)
    lines = case.reading.bearings.text.split("\n")
    return [line.replace(path, "") for line in lines if spelled.search(line)]


def _shown_as_a_part(case: Case, path: str) -> str | None:
    first = next((each for each in case.reading.snippets if each.path == path and each.role is not Role.EXAMPLE), None)
    if first is None:
        return None
    # A snippet has its old lines blanked out, and its block does not.
    written = next((each.text for each in case.reading.blocks if each.line == first.line - 1), first.text)
    if first.role is Role.OLD or _BEFORE.search(written):
        return "the task shows the code that is in it now"
    if (told := _APPENDS.match(written)) and told[1].endswith(posixpath.basename(path)):
        return "the task's code is to be added to it"
    mentions = case.reading.mentions
    in_class = extension(path) in ("py", "ts", "tsx") and _OF_AN_OBJECT.search(first.text)
    # A block may only happen to stand near the file's name.
    meant = posixpath.basename(path) in written or any(each.path == path and each.stance.action for each in mentions)
    if in_class and meant and not _OWNER.search(first.text) and not is_test(path):
        return "the task's code for it is a part of a class"
    return None


def _is_used(mention: Mention) -> bool:
    before = cues.unnumbered(mention.around[0])
    return bool(_USES.match(before)) and not _MAKES.search(before) and "test:" not in before


def _is_edited(mention: Mention) -> bool:
    before, after = mention.around
    text = f"{cues.unnumbered(before)} ¤ {after}"
    if "tests for" in before or "creat" in mention.sentence.block.text.lower():
        return False
    return bool(_EDITS.search(text)) and not _MAKES.search(text)


def _among_real(case: Case, mention: Mention) -> bool:
    """Whether most of the files in its sentence, or else in its list, exist."""
    block = mention.sentence.block
    if is_test(mention.path) and (case.reading.shared or block.box is not None or block.shape is Shape.ROW):
        return False  # a new test is often named in passing, and a table may list the ones that are gone
    files = [each for each in files_in(case.reading.mentions) if each.path != mention.path and "/" in each.path]
    beside = [each for each in files if each.sentence is mention.sentence]
    if not beside and block.box is None and len(mention.around[0]) < 40:
        place = (block.shape, block.leads, block.headings)
        beside = [each for each in files if ((its := each.sentence.block).shape, its.leads, its.headings) == place]
    return sum(case.before.is_file(each.path) for each in beside) * 2 > len(beside)


def _only_one_missing(case: Case, path: str) -> bool:
    """Whether each other file that the task writes is there, or is called new."""
    others = {each.path for each in case.reading.changes if each.action in (Action.WRITE, Action.EDIT)}
    made = {each.path for each in case.reading.changes if each.action is Action.CREATE}
    others = {each for each in others - made - {path} if is_source(each) and not is_test(each)}
    return bool(others) and all(map(case.before.is_file, others))
