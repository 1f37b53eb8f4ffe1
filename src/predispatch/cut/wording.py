"""What a spec's words are for: a heading's section, and whether a sentence asks for something or states it."""

import re
from enum import Enum, auto

from predispatch.claims import cues
from predispatch.claims.sentences import Sentence, plain, plain_text
from predispatch.core.patterns import lazy


class Purpose(Enum):
    UNIT = auto()  # a numbered requirement, story or task
    BACKGROUND = auto()  # for every packet that it concerns
    QUESTIONS = auto()
    ASIDE = auto()  # for people, and of no use to a worker
    OTHER = auto()


_UNIT = lazy(
    r"\W*(?:(?:requirement|user story|story|task|phase|step|part|packet|feature|milestone|stage) ?(?:[a-z]?\d[\w.]*|:)"
    r"|(?:fr|req|r|us)-?\d+\b)\W*?(?=[\w`]|$)",
    re.I,
)
_NUMBER = lazy(r"\W*\d+(?:\.\d+)*[.):]?\W*? ")
_PURPOSES = {
    Purpose.QUESTIONS: r"(?:open|unresolved|outstanding|remaining) (?:questions?|issues|decisions|points)|questions"
    r"|to be decided|tbd|decisions needed",
    Purpose.ASIDE: r"alternatives?(?: \w+)?|rejected \w+|options considered|future(?: \w+)?|follow-?ups?(?: work)?"
    r"|references|(?:change|revision) ?(?:log|history)|(?:table of )?contents|(?:[\w&]+ ){0,3}checklist|risks?"
    r"|trade-?offs|commit (?:message )?conventions|rollback(?: \w+)?|rollout(?: \w+)?|timeline|see also",
    Purpose.BACKGROUND: r"overview|summary|introduction|context|background|motivation|purpose|why"
    r"|problem(?: statement)?"
    r"|(?:non-?)?goals?|objectives?|(?:out of |in |not in )?scope(?: boundaries)?"
    r"|constraints|conventions|assumptions"
    r"|glossary|terminology|key entities|edge cases|architecture|current \w+|existing \w+|(?:the |source |input )?data"
    r"|inputs?|sources|error handling|clarifications|notes|dependencies|compatibility|security|performance"
    r"|(?:success|acceptance) criteria|definition of done|invariants|non-functional requirements|verification|verify"
    r"|(?:what (?:stays|remains) )?unchanged(?: \w+)?|kept \w+|(?:\S+ ){0,2}?(?:[—–-] )?no changes?|impact|rationale"
    r"|tests?(?: plan| strategy)?|testing(?: \w+)?|validation|(?:\w+ )?files?(?: \w+){0,3}",
}
_PATTERNS = {each: lazy(rf"(?:{text})(?:$| ?[(/&:,—–-]| and )") for each, text in _PURPOSES.items()}
_SUMMARY = lazy(r"(?:proposed |the )?(?:solution|approach|proposal|design)")
_UNCHANGED = lazy(r"\b(?:unchanged|no changes?|existing|current)\b")
_BUILDS = (
    "add|create|implement|write|build|update|modify|change|extend|remove|delete|rename|move|replace|refactor|fix|load"
    "|import|export|generate|introduce|migrate|expose|convert|make|wire"
)
_ALSO = (
    "use|read|call|keep|run|store|save|insert|parse|return|raise|check|validate|skip|set|put|take|pass|join|map|pivot"
    "|treat|ensure|handle|follow|reuse|open|iterate|loop|compute|sum|edit|define|register|emit|log|strip|test|do|never"
    "|copy|fill|look|unwrap|extract|append|print|send|show|include|support|reject|accept|split|merge|sort|filter"
)
_OPENING = r"(?:^|[:;,] |\bthen |\band )(?:(?:also|first|then|next|finally|now) )?"
_BUILD = lazy(rf"(?:{_BUILDS})\b")
_ORDER = lazy(rf"{_OPENING}(?:{_BUILDS}|{_ALSO}) (?!is |are |has |have |of )")
_DUTY = lazy(r"\b(?:must|shall|should|will|needs? to|has to|have to|(?:is|are) to)\b")
_INVARIANT = lazy(r"\b(?:must|shall|never|always|may not)\b")
_TODAY = lazy(r"\b(?:currently|today|at present|right now)\b|\balready \w+s\b|^the (?:existing|current) ")
_DESCRIBES = lazy(r"¤ (?:file )?(?:is|are|has|have|holds|contains|uses|lists|gives)\b")
_UNDECIDED = lazy(r"\bTB[DC]\b|NEEDS CLARIFICATION|\?\?\?|(?i:\bto be (?:decided|determined)\b|\bundecided\b)")


def purpose_of(heading: str) -> Purpose:
    if _UNIT.match(heading):
        return Purpose.UNIT
    words = cues.unnumbered(plain_text(heading))
    if "¤" in words and not _UNCHANGED.search(words):
        return Purpose.OTHER  # it is about some code or file, whatever it is called
    named = next((each for each, pattern in _PATTERNS.items() if pattern.match(words) and not builds(heading)), None)
    return named or Purpose.OTHER


def sums_up(heading: str) -> bool:
    """Such a section orders the whole of the work in a few words, and the sections after it divide it."""
    return _SUMMARY.fullmatch(cues.unnumbered(plain_text(heading))) is not None


def is_numbered(heading: str) -> bool:
    return _NUMBER.match(heading) is not None


def label_of(heading: str) -> str:
    """What other parts may call this one, such as "task 2"."""
    found = _UNIT.match(heading) or _NUMBER.match(heading)
    return re.sub(r"^\W+|\W+$", "", found[0].lower()) if found else ""


def title_of(heading: str) -> str:
    found = _UNIT.match(heading) or _NUMBER.match(heading)
    title = re.sub(r"\(Priority[^()]{0,20}\)|\*\*", "", heading[found.end() if found else 0 :])
    return " ".join(title.split()) or heading


def builds(text: str) -> bool:
    """Whether a heading or a paragraph opens by ordering some work."""
    return _BUILD.match(cues.unnumbered(plain_text(text))) is not None


def names_changes(heading: str) -> bool:
    return re.search(r"\w (?:changes|updates)$", plain_text(heading)) is not None


def asks(sentence: Sentence) -> bool:
    words = cues.unnumbered(plain(sentence.masked))
    return bool(_ORDER.search(words) or _DUTY.search(words))


def binds(sentence: Sentence) -> bool:
    """Whether it says what must be true of the finished work."""
    return _INVARIANT.search(plain(sentence.masked)) is not None and not sentence.text.rstrip().endswith((":", "?"))


def tells_of_today(sentence: Sentence) -> bool:
    return _TODAY.search(plain(sentence.masked)) is not None


def is_undecided(sentence: Sentence) -> bool:
    return _UNDECIDED.search(sentence.masked) is not None


def describes(sentence: Sentence) -> bool:
    return _DESCRIBES.search(plain(sentence.masked)) is not None
