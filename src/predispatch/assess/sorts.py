"""The one place that decides what sort of document a file is. When in doubt, it is a plan."""

import posixpath
import re
from enum import Enum, auto

from predispatch.claims import cues
from predispatch.claims.sentences import plain, plain_text, sentences_of
from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.packet import whole
from predispatch.packet.block import Block, Passage, Shape
from predispatch.packet.model import Plan


class Sort(Enum):
    PLAN = auto()  # a worker carries it out
    DESIGN = auto()  # it proposes work, and a plan is made from it
    COMPANION = auto()  # of a tasks file, which is what gets carried out
    BACKGROUND = auto()  # it informs: research, a guide, a log, an example
    GUIDANCE = auto()  # standing instructions to agents


_GUIDANCE = words("AGENTS CLAUDE GEMINI copilot-instructions")
_PLANS = words("plan task tasks todo todos checklist issue ticket bug story prompt handoff")
_DESIGNS = words(
    "design spec specification proposal rfc adr prd requirements brainstorm brainstorming ideas roadmap strategy"
)
# No feature is called by one of these.
_STUDIES = words("quickstart spike retrospective postmortem walkthrough findings learnings lessons exploration readme")
# A feature may be, so among plans these count only in capitals, or as a file of a feature's folder.
_TOPICS = _STUDIES | words(
    "research context validation verification summary review report audit analysis assessment investigation comparison "
    "session log changelog example examples template guide tutorial reference overview architecture diagram diagrams "
    "index status results evidence uat faq troubleshooting skill state datamodel"
)
_PLAN_FOLDERS = words("plans plan tasks todos issues stories packets backlog prompts quick")
_DESIGN_FOLDERS = words("design designs specs spec rfcs rfc adr adrs decisions proposals brainstorming brainstorms")
_TOPIC_FOLDERS = words(
    "research sessions logs reviews reports audits examples templates guide guides tutorials reference references "
    "architecture codebase contracts checklists skills"
)
_MANUALS = words("docs doc documentation wiki")

_PARTS = lazy(r"[:|(]| [—–-] | (?:for|of|on) ")
_NO_PART = lazy(r"\b(?:v?\d\w*+|doc|document|draft|final|notes?|[a-z])\b")
_OF_A_PAPER = lazy(r"(?:plan|design|spec|implementation|completion) (review|summary|report|example)(?::| [—–-] )")
_IN_CAPITALS = lazy(r"(?:^|[-_.])([A-Z]{3,}+)$")
_STEP = lazy(r"\W*+step \d")
_WORK = lazy(
    r"(?:(?:implementation|migration) (?:plan|steps|tasks|order)|tasks|steps|to ?do|acceptance criteria"
    r"|files to (?:create|modify|change|edit|touch)\b.*):?"
)
_ORDER = lazy(
    r"\W*+(?:(?:please|first|then|next|also|now|finally|in ¤),? )?"
    r"(?:add|create|write|implement|update|modify|edit|extend|change|refactor|fix|remove|delete|rename|move|replace"
    r"|rewrite|make|wire|register|call|import|use|run|read|load)(?: (?!of\b)|$)"
)
# In sentences. A short file that gives an order is handed to a worker as it is, whatever it is called.
_NOTE = 12  # for one that has a tool's name for a paper
_PAGE = 30
_LONG = 60  # beyond this, a file among the docs that lays out no work describes something


def sort_of(plan: Plan, *, beside_tasks: bool) -> Sort:
    if plan.format != whole.FORMAT:
        return Sort.PLAN
    folder, name = posixpath.split(plan.source)
    stem, blocks = posixpath.splitext(name)[0], plan.packets[0].blocks
    if stem in _GUIDANCE:
        return Sort.GUIDANCE
    folders = [each.lstrip(".") for each in folder.lower().split("/")[:-4:-1]]
    sort = _by_convention(stem, _title(blocks), folders, beside_tasks)
    if sort is Sort.COMPANION:
        return sort
    orders = [is_order(each.masked) for block in blocks if _is_prose(block) for each in sentences_of(block)]
    if any(orders) and len(orders) <= (_NOTE if sort else _PAGE):
        return Sort.PLAN
    return sort or _by_content(stem, blocks, folders, orders)


def is_order(masked: str) -> bool:
    """Whether a sentence begins by telling its reader to do something."""
    return _ORDER.match(cues.unnumbered(plain(masked[:300]))) is not None


def _by_convention(stem: str, title: str, folders: list[str], beside_tasks: bool) -> Sort | None:
    """The names that planning tools give their papers."""
    word = re.sub(r"[-_]", "", stem.lower())
    if beside_tasks and word in ("plan", "design", "proposal", "spec", "requirements"):
        return Sort.COMPANION
    of_feature = folders[1:2] in (["specs"], ["features"], ["changes"])
    if word == "plan" and of_feature:
        return Sort.DESIGN  # its tasks are not written yet
    if (paper := _OF_A_PAPER.match(title)) and word.endswith(paper[1]):
        return Sort.BACKGROUND
    capitals = found[1].lower() if (found := _IN_CAPITALS.search(stem)) else ""
    return Sort.BACKGROUND if capitals in _TOPICS or (word in _TOPICS and (of_feature or beside_tasks)) else None


def _by_content(stem: str, blocks: Passage, folders: list[str], orders: list[bool]) -> Sort:
    if sum(orders) * 3 > len(orders) or sum(bool(_STEP.match(plain_text(each.text))) for each in blocks) > 1:
        return Sort.PLAN
    place = _by_place(folders)
    topics = _STUDIES if place is Sort.PLAN else _TOPICS
    titled = next(filter(None, (_by_last_word(part, topics) for part in _PARTS.split(_title(blocks)))), None)
    named = _by_last_word(re.sub(r"[-_.]", " ", stem.lower()), topics)
    # Where the name says plan or design, a title such as "Code review" is that of the feature.
    sort = (named or titled if titled is Sort.BACKGROUND else titled or named) or place
    if sort is Sort.DESIGN:
        return sort
    if any(_WORK.fullmatch(cues.unnumbered(plain_text(each.text))) for each in _headings(blocks)):
        return Sort.PLAN
    return sort or (Sort.DESIGN if len(orders) > _LONG and not _MANUALS.isdisjoint(folders) else Sort.PLAN)


def _by_last_word(name: str, topics: frozenset[str]) -> Sort | None:
    """A "research agent" is an agent, and "Add a weekly report" is an order."""
    last = "".join(re.findall(r"[a-z]++", _NO_PART.sub("", name.replace("quick start", "quickstart")))[-1:])
    if last in _PLANS:
        return Sort.PLAN
    if _ORDER.match(name):
        return None
    return Sort.DESIGN if last in _DESIGNS else Sort.BACKGROUND if last in topics else None


def _by_place(folders: list[str]) -> Sort | None:
    places = ((_PLAN_FOLDERS, Sort.PLAN), (_DESIGN_FOLDERS, Sort.DESIGN), (_TOPIC_FOLDERS, Sort.BACKGROUND))
    return next((sort for folder in folders for names, sort in places if folder in names), None)


def _title(blocks: Passage) -> str:
    return next((plain_text(each.text) for each in _headings(blocks)[:1] if each.level == 1), "")


def _headings(blocks: Passage) -> list[Block]:
    return [each for each in blocks if each.shape is Shape.HEADING]


def _is_prose(block: Block) -> bool:
    return block.shape is not Shape.HEADING
