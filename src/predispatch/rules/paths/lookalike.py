"""A missing file that the task writes to, where what it says of that file is true of another."""

import posixpath

from predispatch.claims.file_names import extension, is_source, is_test, language_family
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.names.mentions import Named, names_in
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.names.use import Use
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.rules.case import Case
from predispatch.rules.names.lines import declared, declares
from predispatch.rules.paths.likely import likely_path
from predispatch.rules.paths.never_made import called_new

_INTO = lazy(
    r"\b(?:add|inject|insert|append|register|wire|emit|call|pass)\b(?:(?!\b(?:that|which|for|from|with)\b)[^;:(]){0,120}"
    r" (?:to|in|into|inside)(?: the)?(?: existing)?$"
)
_MADE = lazy(
    r"\b(?:[Cc]reat|[Ee]xtract|[Mm]ov(?:e|ing)|[Ss]plit|[Rr]enam)|\b(?i:new)(?:\W{1,3}(?:file|module)|[):|])|── "
)
_WORD = lazy(r"\w++")
_NOT_TELLING = ("const ", "let ", "var ", "#", "/")  # locals and comments
_PLACE = lazy(r"\b(?:in|to|on|[Ee]xtend|[Uu]pdate) (?:the )?`?(\w++)")
_NAMESAKES = 5
_ENOUGH = 2  # names in common


def meant_for_another(case: Case, mentions: list[Mention]) -> str | None:
    """Words that end "The file does not exist, but ..."."""
    path = mentions[0].path
    if not is_source(path) or "/" not in path or not any(each.stance.action for each in mentions):
        return None
    if sign := changes_there(case, mentions):
        return sign
    return None if called_new(case, path) else _called_existing(case, path) or _has_its_names(case, mentions)


def changes_there(case: Case, mentions: list[Mention]) -> str | None:
    """The same, where the task is to change something in the file that another file defines."""
    path = mentions[0].path
    about = (line for line in case.reading.bearings.text.split("\n") if posixpath.basename(path) in line)
    if not is_source(path) or is_test(path) or any(map(_MADE.search, about)):
        return None
    alone = (each.sentence for each in mentions if len(list(files_in(case.reading.mentions_in(each.sentence)))) == 1)
    places = {(each.line, each.text) for each in alone}
    for named in names_in(case.reading):
        if (named.sentence.line, named.sentence.text) in places and _is_changed(named):
            home = _home_of(case, named.name, path)
            # Go spreads a type's methods over the files of its package.
            spread = path.endswith((".go", ".rs")) and "method" in named.sentence.masked
            if home and not spread and home not in case.reading.changed_paths:
                return f"`{named.name}`, which the task changes there, is in `{home}`"
    return None


def _is_changed(named: Named) -> bool:
    changed = named.use is Use.CHANGED or (named.use is not Use.EXAMPLE and _INTO.search(named.before[-200:]))
    return bool(changed) and is_code_like(named.name) and not named.hedged


def _home_of(case: Case, name: str, path: str) -> str | None:
    family = language_family(extension(path))
    hits = (
        each
        for each in case.tree.search(name, ".", ":!*.md", word=True)
        if language_family(extension(each.path)) == family
    )
    homes = {each.path for each in hits if not is_test(each.path) and declares(name, each.excerpt)}
    return homes.pop() if len(homes) == 1 else None


def _called_existing(case: Case, path: str) -> str | None:
    """The task lists a path in full, and goes on to speak of "the existing" file by its name alone."""
    name = posixpath.basename(path)
    short = (each for each in files_in(case.reading.mentions) if each.token.text == name and each.path != path)
    twin = next((each.path for each in short if each.place.found and "existing" in each.sentence.masked), None)
    return twin and f"the existing `{name}` that the task speaks of is in `{posixpath.dirname(twin)}/`"


def _has_its_names(case: Case, mentions: list[Mention]) -> str | None:
    """One name will do where it stands by the path. Elsewhere in the task, the new file may only use the other."""
    path, likely = mentions[0].path, likely_path(case.before, mentions[0].path)
    namesakes = case.tree.named(posixpath.basename(path))[:_NAMESAKES]
    twins = [
        each
        for each in dict.fromkeys((likely.path if likely else None, *namesakes))
        if each and _is_twin(case, each, path)
    ]
    if not twins:
        return None
    lines = (line for block in case.reading.blocks for line in block.text.split("\n") if "import" not in line)
    in_task = {word for line in lines for word in _WORD.findall(line)}
    texts = (text for each in mentions for text in (each.sentence.text, *each.sentence.block.headings[:1]))
    beside = {word for text in texts for word in _PLACE.findall(text)}
    for twin in twins:
        defined = _defined_in(case, twin)
        if names := sorted(defined & beside) or (len(defined & in_task) >= _ENOUGH and sorted(defined & in_task)):
            return f"`{names[0]}`, which the task speaks of, is in `{twin}`"
    return None


def _defined_in(case: Case, path: str) -> set[str]:
    try:
        tops = [line for line in case.tree.lines(path) if not line.lstrip().startswith(_NOT_TELLING)]
    except OutOfReach:
        return set()
    return {each for line in tops for each in declared(line) if is_code_like(each) and each[:2] != "__"}


def _is_twin(case: Case, other: str, path: str) -> bool:
    """A plan that names both files means two."""
    bearings, name = case.reading.bearings, posixpath.basename(other)
    named = bearings.names(other) or (name != posixpath.basename(path) and name in bearings.text)
    return not named and extension(other) == extension(path) and case.tree.is_file(other)
