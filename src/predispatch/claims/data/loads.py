"""Which files a packet loads into which target, under what key, and whether anything tells their rows apart."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.data import stance
from predispatch.claims.data.clause import Clause, clauses_of, compiled
from predispatch.claims.data.kinds import DisjointClaim, Readings
from predispatch.claims.data.names import list_at
from predispatch.claims.data.tokens import FILE, NAME, PATH
from predispatch.claims.data_signs import is_data
from predispatch.claims.reading import Reading
from predispatch.core.records import frozen

_VERB = (
    r"\b(?:load|insert|upsert|import|ingest|append|merg|combin|stor|writ|put|add|go|feed|fed|land|read|copy|copie"
    r"|collect"
    r"|receiv|sav|concatenat|union|stack|end|populat|fill|build|pour|gather|fold|send|sent)\w*\b"
)
_PLACE = r"(?:table|dict\w*|map\w*|lookup|collection|index|store|frame|dataframe|hash|cache|target|file|object)"
_ONE = (
    r"(?:the same|that same|that|this|one(?: single| shared| combined)?|an?(?: single| shared| common| combined)?|the)"
)
_TARGET = (
    rf"(?:{_ONE} )?(?:existing |shared )?(?:{_PLACE} )?(?P<name>{NAME}|{FILE}|{PATH})(?! (?:column|field|key))"
    rf"|{_ONE} (?:(?P<word>\w+) )??{_PLACE}\b"
)
_KEY = (
    r"\b(?:key(?:ed|ing)?(?: \w+){0,3}? (?:by|on)|index(?:ed)? (?:by|on)|upsert\w*(?: \w+){0,6}? (?:by|on)"
    r"|unique (?:on|by)|on conflict"
    r"|identified by|(?:primary |unique )?key(?: (?:of|for) (?:\w+ ){1,3}?)? ?(?:is|:|of|=)|primary key"
    r"|whose keys? (?:is|are)"
    r"|one (?:row|entry|record) (?:per|for each)|(?:dict\w*|map\w*|lookup) (?:from|of)|with (?:the )?key) ?(?:only "
    r"|just )?(?:the |its |their )?(?:pair |column )?\(?"
)
_AS_KEY = (
    r"\b(?:with|using|use|under|on) (?:the |its "
    r"|their )?(?=(?:[\w-]+,? ){1,6}?as (?:the |its |their |an? )?(?:\w+ )?key)"
    r"|^(?:the )?(?=\w+ (?:column )?is the (?:\w+ )?key)"
)
_APART = (
    r"\b(?:prefix|namespac|qualif|disambiguat|discriminat|distinguish|tag(?:s|ged|ging)?\b|suffix)\w*"
    r"|\btell\b.{0,30}\bapart"
    r"|\b(?:source|origin|topic|dimension|dataset)(?: file| name)? (?:column|field|key)"
    r"|\b(?:which|the) (?:file|source) (?:\w+ ){0,3}(?:came|comes) from"
    r"|\b(?:separate|own|different|its own) (?:table|column|key|dict)"
    r"|\b(?:sum|summing|summed|add up|adding up|added (?:up|together)|accumulat\w+|de-?dup\w*|precedence|wins?"
    r"|overrid\w+|supersed\w+|takes? priority)\b"
    r"|\bfile(?:'s)? ?(?:name|stem)\b|\bname of (?:the|its) (?:source )?file"
    r"|\b(?:should|must|to|may|deliberately|intentionally) (?:overwrite|replace)"
    r"|\b(?:later|second|newer)\b.{0,30}\b(?:overwrites|replaces)"
    r"|\b(?:raise|fail|error|abort|reject)\w*\b.{0,40}\b(?:duplicate|collision|conflict|clash)"
)


@frozen
class Load:
    path: str
    target: str  # "" for one that has no name
    line: int
    quote: str
    key: tuple[str, ...] = ()
    apart: bool = False  # the packet says what happens to rows that share a key
    appended: bool = False  # the rows of one may simply follow those of the other
    joined: bool = False  # "merge" and "combine" may mean side by side


def find_loads(reading: Reading) -> list[Load]:
    if not any(is_data(each.path) for each in reading.mentions):
        return []
    clauses = clauses_of(reading)
    loads: list[Load] = []
    for clause in clauses:
        loads += _loads(clause, loads)
    if not loads:
        return []
    key = max(map(_key, clauses), key=len)
    apart = any(map(_tells_apart, clauses)) or _named_for_each(loads, clauses[0].lexicon.names)
    return [replace(each, key=key, apart=apart) for each in loads]


def _tells_apart(clause: Clause) -> bool:
    text = compiled(NAME).sub(lambda letter: clause.lexicon.value(letter[0]).lower().replace("_", " "), clause.text)
    found = compiled(_APART).search(text)
    return found is not None and not stance.denied(text[: found.start()], text[found.end() :])


def _named_for_each(loads: list[Load], names: list[str]) -> bool:
    """ "Set `topic` to `language` or `ethnicity`": each file gives its own name to its rows."""
    stems = {load.path.rpartition("/")[2].partition(".")[0].lower() for load in loads}
    said = {word for name in names for word in re.findall(r"\w+", name.lower())}
    return len(stems) > 1 and stems <= said and not any(f"{load.target}".lower() in stems for load in loads)


def _loads(clause: Clause, earlier: list[Load]) -> Iterator[Load]:
    text, lexicon, start = clause.text, clause.lexicon, 0
    if not clause.search(_VERB) and not clause.search(r"\b(?:same|likewise|too|as well)\b"):
        return
    if stance.supposed(text[:40]) or clause.search(r"\b(?:separate|own|respective\w*)\b|\bjoin"):
        return
    targets = list(
        compiled(rf"\b(?:into|(?<!\bup )to|in(?! {FILE})|onto|feeds?|populates?|fills?|share) (?:{_TARGET})").finditer(
            text
        )
    )
    made = clause.search(
        rf"(?:\b(?:build|populate|fill|create|make) "
        rf"|^(?=.*\b(?:receives|is (?:fed|filled|loaded|populated))))(?:{_TARGET})"
    )
    again = (
        clause.search(r"\b(?:the same (?:for|with|way)|likewise|there too|into it|as well|too)\b") if earlier else None
    )
    for found in targets or filter(None, [made or again]):
        whole = found is made or found is again or len(targets) == 1
        sources = lexicon.paths(text[: found.start()] + text[found.end() :] if whole else text[start : found.start()])
        sources = sources or (
            clause.topic.paths if clause.search(r"\b(?:both|them|they|it|its|their|each|all|two|rows)\b") else ()
        )
        start = found.end()
        if stance.denied(text[: found.start()]):
            continue
        name = "" if found is again else _name(clause, found)
        target = name or (
            earlier[-1].target if earlier and (found is again or re.search(r"same|that|this|the", found[0])) else ""
        )
        target = target or (
            f"the table of line {clause.phrase.sentence.line}" if not re.search("same", found[0]) else ""
        )
        appended = bool(
            clause.search(r"\b(?:append|concatenat|union|stack|read|cop|collect|gather|frame|list)")
        ) and not clause.search(r"\b(?:dict|map|lookup)")
        appended = appended or is_data(target)
        joined = bool(clause.search(r"\b(?:merg|combin|build|creat|mak)"))
        sentence = clause.phrase.sentence
        yield from (
            Load(path, target, sentence.line, sentence.quote, appended=appended, joined=joined) for path in sources
        )


def _name(clause: Clause, found: re.Match[str]) -> str:
    letter, word = found["name"], found["word"]
    if letter:
        mention = clause.lexicon.mentions.get(letter)
        return mention.path if mention else clause.lexicon.value(letter)
    return "" if word in (None, "same", "single", "shared", "lookup", "combined") else clause.lexicon.value(word)


def _key(clause: Clause) -> tuple[str, ...]:
    found = (
        clause.search(_KEY)
        or clause.search(_AS_KEY)
        or clause.search(rf"\b(?:into|in) .{{1,40}}? (?:by|on|under) (?:their |its |the )?(?={NAME})")
    )
    if not found or stance.denied(clause.text[: found.start()]):
        return ()
    if found[0].startswith("one ") and not clause.search(rf"{_VERB}|table"):
        return ()  # that describes a file
    return tuple(list_at(clause, found.end())[0])


def disjoint(clause: Clause) -> Iterator[Readings]:
    """ "The two files have no labels in common"."""
    found = clause.search(
        r"\b(?:(?:do not|don't|never|cannot) (?:overlap|collide|clash)|are (?:disjoint|distinct (?:across|between))"
        r"|no overlap"
        r"|shares? no\b|no (?:\w+ ){1,3}in common|unique across|no (?:\w+ ){1,2}(?:appears|occurs|is) in both)"
    )
    named = clause.lexicon.paths(clause.text)
    pair = named if len(named) > 1 else tuple(dict.fromkeys((*clause.topic.paths, *named)))
    before = clause.text[: found.start()] if found else ""
    if (
        found
        and len(pair) == 2
        and not (stance.supposed(before) or stance.of_output(before))
        and not clause.search(r"\bcolumns\b")
    ):
        prefixed = any(each.apart for each in find_loads(clause.reading))
        columns = tuple(clause.lexicon.value(each) for each in compiled(NAME).findall(clause.text))
        yield from (
            []
            if prefixed
            else [(DisjointClaim(subject=pair[1], other=pair[0], columns=columns[:1], **clause.place()),)]
        )
