"""A query in planned code uses tables and columns that the repository's own CREATE TABLE statements make."""

import re
from collections.abc import Iterator

from predispatch.claims.file_names import is_test
from predispatch.claims.queries import Query, find_queries
from predispatch.core.claim import Claim
from predispatch.core.limits import SEARCH_HITS
from predispatch.core.near import did_you_mean
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.rules.case import Case, Rule
from predispatch.rules.data.wording import listed
from predispatch.rules.names.lookup import NOT_CODE, unsearched

_CREATES = lazy(r"(?i)\bcreate table (?:if not exists )?(?:\w++\.)?[\"`\[]?(\w*+)(.?)")
_DEFINITION = lazy(r"(?m)(?:^|[(,])[ \t]*+[\"`\[]?([a-z_]\w*+)[\"`\]]? +[A-Za-z]")
_LONGEST = 200  # lines of one statement
_OF_THE_ENGINE = ("sqlite_", "pg_", "pragma_", "information_schema", "dual")


def check(case: Case) -> Iterator[Ruling]:
    said: set[str] = set()
    for query in case.found(find_queries):
        made = case.once(_statements)
        if made and not query.table.startswith(_OF_THE_ENGINE):
            own = made.get(query.table.lower())
            for ruling in _columns(case, query, own) if own else _table(case, query, made):
                if ruling.subject not in said:
                    said.add(ruling.subject)
                    yield ruling


def _statements(case: Case) -> dict[str, list[Excerpt]]:
    """By table. A name that is worked out when the code runs is under ""."""
    hits = [hit for words in ("CREATE TABLE", "create table") for hit in case.tree.search(words, *NOT_CODE)]
    made: dict[str, list[Excerpt]] = {}
    for hit in hits if len(hits) < SEARCH_HITS and not unsearched(case.tree) else ():
        if not is_test(hit.path) and (found := _CREATES.search(hit.excerpt)):
            made.setdefault("" if found[2] in ("{", "$", "%") else found[1].lower(), []).append(hit)
    return made


def _plan_text(case: Case) -> str:
    return "\n".join((case.reading.bearings.text, *(each.text for each in case.neighbours.family())))


def _table(case: Case, query: Query, made: dict[str, list[Excerpt]]) -> Iterator[Ruling]:
    name = query.table
    # "The `name` table" alone only presumes it.
    planned = (
        rf"(?i)\b(?:table|view|exists) \W?{name}\W?\s*+(?:\(|AS\b|USING\b)|\b{name} AS \("
        rf"|\brenam[^\n]{{0,80}}\b{name}\b|\b(?:(?-i:[Cc]reat)|add|new|introduc|defin)[^\n.]{{0,40}}"
        rf"(?:\b{name}\W{{1,3}}(?:table|view)|tables?\W{{1,4}}{name}\b)"
        rf"|(?:\btable_?name\w*+|\w++_table\(|[a-z]table\()\W{{0,9}}{name}\b"
    )
    if "" in made or re.search(planned, _plan_text(case)) or _changes_schema(case):
        return
    # A table that the code reads already, or that a model maps, is made in some other way.
    known = re.compile(
        rf"\b(?:FROM|INTO|JOIN|UPDATE|VIEW|EXISTS|TABLE|TO) \W?{name}\b|(?i:table|map|entity)\w*+\W{{1,6}}{name}['\"]"
    )
    paths = dict.fromkeys(hit.path for hit in case.tree.search(name, *NOT_CODE, word=True) if known.search(hit.excerpt))
    if paths or any(case.tree.has_word(f"{word} {name}", *NOT_CODE) for word in ("FROM", "INTO")):
        return
    reason = f"No code creates a table `{name}`, and no step adds it. There are {listed(sorted(made), 12)}."
    fix = f"Name a table that is there, or add a step that creates it.{did_you_mean(name, list(made))}"
    shown = [hits[0] for hits in made.values()][:4]
    claim = Claim(subject=name, line=query.line, quote=query.quote)
    yield violated(claim, reason, *shown, fix=fix, blocking=False)


def _columns(case: Case, query: Query, made: list[Excerpt]) -> Iterator[Ruling]:
    bodies = [_body(case, each) for each in made]
    if not all(bodies) or _changes_schema(case):
        return
    words = set(re.findall(r"\w++", " ".join(bodies).lower()))
    for column in query.columns:
        name = column.subject
        if name.lower() not in words and name.lower() != "rowid" and not _may_be_added(case, query.table, name):
            has = list(dict.fromkeys(_DEFINITION.findall(bodies[-1])))
            reason = f"`{query.table}` is created with no column `{name}`. It has {listed(has, 30)}."
            fix = f"Name a column that it has, or add a step that adds it.{did_you_mean(name, has)}"
            yield violated(column, reason, made[-1], fix=fix, blocking=False)


def _body(case: Case, start: Excerpt) -> str:
    """What stands between a statement's brackets. Nothing, if the columns are not all written out there."""
    text = "\n".join(case.tree.lines(start.path)[start.line - 1 : start.line + _LONGEST])
    head = _CREATES.search(text)
    rest = text[head.end(1) :].lstrip('"`] \n') if head else ""
    depth = 0
    for at, character in enumerate(rest if rest.startswith("(") else ""):
        depth += (character == "(") - (character == ")")
        if not depth:
            return "" if re.search(r"(?m)^[ \t]*+(?:\$?\{|%s|LIKE )", rest[1:at]) else rest[:at]
    return ""


def _changes_schema(case: Case) -> bool:
    """Whether a migration that the plan does not show may add anything."""
    readings = (case.reading, *case.neighbours.earlier())
    shown = {each.path for reading in readings for each in reading.snippets}
    return any(re.search(r"\.sql$|migrat|alembic", path) and path not in shown for path in case.after.changed_paths())


def _may_be_added(case: Case, table: str, name: str) -> bool:
    alters = re.compile(rf"(?i)(?:column|\badd\b|rename)[^\n]{{0,80}}\b{name}\b|\b{name}\b[^\n]{{0,40}}column")
    plan = _plan_text(case)
    if alters.search(plan) or re.search(rf"(?i)\b(?:create|alter) table [^;]{{0,30}}\b{table}\b", plan):
        return True
    altering = dict.fromkeys(hit.path for hit in case.tree.search("ALTER TABLE", *NOT_CODE))
    texts = [case.tree.text(path) for path in altering]
    if any(re.search(rf"\b{name}\b", text) and re.search(r"ADD (?:COLUMN )?(?:\$?\{|%s)", text) for text in texts):
        return True
    return any(alters.search(hit.excerpt) for hit in case.tree.search(name, *NOT_CODE, word=True)) or any(
        map(alters.search, texts)
    )


RULE = Rule("sql-query", "A query in planned code uses tables and columns that the repository creates.", check)
