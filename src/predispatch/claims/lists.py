"""The stance that a list or a table gives a path that is one of its entries."""

import re
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.path_tokens import Token
from predispatch.claims.sentences import Sentence, plain, plain_text
from predispatch.claims.stance import (
    EDIT,
    MENTION,
    PRESUME,
    WRITE,
    Stance,
    label_stance,
)
from predispatch.claims.verbs import verb_stance
from predispatch.core.change import Action
from predispatch.core.patterns import lazy
from predispatch.packet.block import Shape

_FILE_COLUMN = lazy(r"\b(?:files?|paths?|modules?|locations?)\b")
_ACTION_COLUMN = lazy(r"action|status|change|type|operation|op$|kind|new|mode|disposition|^$")
_REFERENCES = lazy(r"[^a-z]*+(?:references?|related (?:docs|documents|documentation)|see also)\W*")
_BEYOND_HEADINGS = frozenset({"task", "verification", "success_criteria", "output"})
_TAGS = {"read_first": "read", "files_to_read": "read", "files": "files"}


def list_stance(sentence: Sentence, after: str) -> Stance | None:
    """A path that opens a list item takes its stance from what introduces the list."""
    block = sentence.block
    if block.tags and block.tags[0] in _TAGS and not block.leads:
        return label_stance(_TAGS[block.tags[0]])
    if block.shape is Shape.PARAGRAPH and after[:1].isalpha():
        return None
    if block.leads:
        lead = cues.unnumbered(plain_text(block.leads[0]).rpartition(". ")[2])
        if labelled := label_stance(lead):
            return labelled
        if block.level and not lead.endswith(":"):
            return None
        if lead.endswith(":") and (governed := verb_stance(lead.rstrip(": "), "")) != MENTION:
            return governed
    # A heading inside one tag does not reach into the tags that follow it.
    reaches = block.headings and _BEYOND_HEADINGS.isdisjoint(block.tags)
    return label_stance(plain_text(block.headings[0])) if reaches else None


def reference_stance(sentence: Sentence, words: str) -> Stance:
    """Under "References", the path in "Earlier plan: `path`" is one, whatever its label."""
    block = sentence.block
    labelled = block.shape is Shape.ITEM and sentence.first and words.endswith(":") and len(words) < 60
    over = cues.labels_over(block)[:1]
    return PRESUME if labelled and over and _REFERENCES.fullmatch(over[0]) else MENTION


def file_line_stance(stance: Stance, sentence: Sentence) -> Stance:
    """`File: path` does not say whether the file is new, unless it is under a heading that does."""
    if (
        stance.action is not Action.WRITE
        or not re.match(r"file\b", plain(sentence.masked))
        or not sentence.block.headings
    ):
        return stance
    heading = cues.unnumbered(plain_text(sentence.block.headings[0]))
    edits = re.match(r"(?:update|modify|extend|fix|remove|change|edit)\b|add .* to \w", heading)
    return replace(EDIT, listed=True) if edits else stance


def row_stance(sentence: Sentence, token: Token, after: str) -> Stance:
    block = sentence.block
    *earlier, words = sentence.masked[: token.start].lstrip("|").split("|")
    header = [plain_text(cell) for cell in block.header]
    column = header[len(earlier)] if len(earlier) < len(header) else ""
    if plain(words) or not (_FILE_COLUMN.search(column) or column in ("from", "old", "source")):
        return verb_stance(plain(words), after.partition("|")[0])
    for name, cell in zip(header, block.cells, strict=False):
        if _ACTION_COLUMN.search(name) and "¤" not in plain_text(cell) and (stated := label_stance(plain_text(cell))):
            return stated
    if re.match(r"[^|]*\| (?:new|create)\b", after):
        return replace(WRITE, listed=True)
    labels = (column, *map(plain_text, block.leads[:1]), *map(plain_text, block.headings[:1]))
    stated = next((each for each in map(label_stance, labels) if each and each.action is not Action.WRITE), None)
    return stated or (replace(WRITE, listed=True) if any("change" in name for name in header) else MENTION)
