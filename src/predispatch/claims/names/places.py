"""The file and the line where a sentence says that a name is."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from predispatch.claims.citations import Citation
from predispatch.claims.mentions import Mention
from predispatch.claims.names import links
from predispatch.claims.names.tokens import NameToken
from predispatch.claims.names.use import Use
from predispatch.claims.sentences import Sentence, plain
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_IN_FILE = lazy(r"\W*(?:in|inside) ¤,? \w+(?: \w+){0,3}")
# An entry of a list of files, which says what changes in it.
_ENTRY = lazy(r"\W*(?:\w+: )?¤ ?[|:(—–-]++ ?add [\w¤ ,]{1,60} to(?: the)?")


class Anchor(StrEnum):
    """Which part of a definition a line is said to be."""

    ANY = "any"
    START = "start"
    END = "end"


@frozen
class Whereabouts:
    file: Mention | None = None
    said: bool = False  # the name is said to be in that file now, rather than just spoken of with it
    citation: Citation | None = None
    anchor: Anchor = Anchor.ANY
    next_to: bool = True  # the words join the two, rather than the sentence naming only that one file


def whereabouts(
    sentence: Sentence,
    run: Sequence[NameToken],
    token: NameToken,
    use: Use,
    files: Sequence[Mention],
    cited: Sequence[Citation],
    changed: set[str],
) -> Whereabouts:
    def gap(start: int, end: int) -> str:
        return plain(sentence.masked[start:end]) if end - start < 200 else "¤"

    start, end = run[0].start, run[-1].end
    # "`a` and `b` (line 9)" gives the line of `b` alone.
    lines = _line_of(sentence, token, cited) if token is run[-1] else None
    following = next((each for each in files if each.token.start >= end), None)
    if following and (link := links.name_to_place(gap(end, following.token.start))):
        own = next((each for each in cited if each.file is following and _adjoins(sentence, following, each)), None)
        stated = bool(link["state"] or link["is"]) or (use is not Use.USED and following.path not in changed)
        said = link["place"] not in ("to", "into", "after") and (stated or _presumes(use, following, changed))
        said = said and (token is run[-1] or not link["mark"])
        near = own if token is run[-1] and link["place"] not in ("to", "into") else None
        return replace(lines, file=following, said=said) if lines else Whereabouts(following, said, near, _anchor(link))
    if lines:
        return lines
    preceding = next((each for each in reversed(files) if each.token.end <= start), None)
    if preceding:
        own = next((each for each in cited if each.file is preceding and _adjoins(sentence, preceding, each)), None)
        link = links.place_to_name(gap(max(preceding.token.end, own.end if own else 0), start))
        if link and (link["mark"] != "," or (own and gap(0, preceding.token.start) == "in")):
            said = (
                link["state"] not in (None, "is") or link["mark"] == "'s" or (bool(own) and not preceding.stance.action)
            )
            return Whereabouts(preceding, said, own if len(run) == 1 else None)
    if len({each.path for each in files}) != 1:
        return Whereabouts()
    lead = plain(sentence.masked[:start])
    opens = _IN_FILE.fullmatch(lead) or (files[0].stance.listed and files[0].stance.action and _ENTRY.fullmatch(lead))
    return Whereabouts(files[0], bool(opens) and use in (Use.CHANGED, Use.REMOVED), next_to=bool(opens))


def _presumes(use: Use, file: Mention, changed: set[str]) -> bool:
    """ "Call `load` from `path`" may tell where the call goes, if the packet edits that file."""
    return use in (Use.EXISTING, Use.CHANGED, Use.REMOVED) or (use is Use.USED and file.path not in changed)


def _adjoins(sentence: Sentence, file: Mention, citation: Citation) -> bool:
    return citation.start == file.token.start or (
        citation.start >= file.token.end and links.file_to_line(plain(sentence.masked[file.token.end : citation.start]))
    )


def _line_of(sentence: Sentence, token: NameToken, cited: Sequence[Citation]) -> Whereabouts | None:
    """For lines that are cited in words, right after the name."""
    citation = next((each for each in cited if each.start >= token.end), None)
    if citation is None or citation.start == citation.file.token.start:
        return None
    link = links.name_to_place(plain(sentence.masked[token.end : citation.start])[:200])
    if not link or link["place"] in ("to", "into"):
        return None
    follows = re.search(r"\bafter(?: the)?(?: existing)?$", plain(sentence.masked[: token.start])[-40:])
    anchor = Anchor.END if follows and link["place"] == "after" else _anchor(link)
    return Whereabouts(citation.file, False, citation, anchor)


def _anchor(link: re.Match[str]) -> Anchor:
    state = link["state"] or ""
    if state.startswith(("start", "begin", "defined", "declared")):
        return Anchor.START
    return Anchor.END if state.startswith("end") else Anchor.ANY
