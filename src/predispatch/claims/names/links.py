"""What the words between two things say: that a name is in a file, at a line, or on a type."""

import re

from predispatch.claims.names.tokens import FIELD_NOUN, MARK, NOUN, marked
from predispatch.core.patterns import lazy

_ASIDE = r"(?:\([^()¤]{0,60}\) ?)?"
JOINED = lazy(rf"{_ASIDE}(?:,|,? ?(?:and|or|&|\+|/|plus))(?: an?)?")

_STATE = r"defined|declared|implemented|located|found|lives?|sits?|resides?|exists?|exported|starts?|starting|begins?"
_NAME_TO_PLACE = lazy(
    rf"(?:(?:\w+ )?{MARK} ?)?{_ASIDE}(?P<mark>[(,—–:|@-] ?)?(?:(?:which|that) )?(?P<is>(?:is|are) )?"
    rf"(?:(?:already|currently|also|only) )*(?:(?P<state>{_STATE}|called|used|ends?|ending) ?)?"
    r"(?P<place>in|at|on|from|inside|to|into|after|see|around|near)?(?: ?(?:around|about|approximately|roughly|near))?"
    r"(?: the)?(?: (?:file|module))? ?[~(]?"
)
_PLACE_TO_NAME = lazy(
    r"\)? ?(?:(?P<mark>[(—–:→,-]|--|'s)|(?:[—–-] )?(?:(?:already|currently) )?"
    r"(?P<state>defines|declares|exports|exposes|has|contains|holds|provides|implements|is))"
    rf"(?: ?(?:in|inside|update|modify|change|extend|fix|refactor|edit)\b)?(?: ?(?:the"
    rf"|an?)\b)?(?: ?existing)?(?: ?{MARK})?"
)
_FILE_TO_LINE = lazy(r"[,(]? ?\(?(?:(?:starting|currently) )?(?:(?:at|on) ?)?(?:around|about|near)? ?~?")

_DETERMINER = r"(?: (?:the|a|an|its|our|each|every|both|two|three|new|existing|typed|frozen|shared|following|own))*"
_MODAL = r"(?:(?:must|should|shall|will|now|also|already|always|both|all|can|still|only|needs? to|has to|have to) )*"
_MEMBER_NOUN = rf"(?:{FIELD_NOUN}|methods?|values?)"
_MEMBER_TO_TYPE = lazy(
    rf"(?:{_MEMBER_NOUN} ?)?{_ASIDE}(?:, )?(?:(?:which|that|as) )?{_MODAL}"
    rf"(?:(?:is|are|be|comes?|coming|lives?|exists?|appears?|becomes?) {_MODAL})?"
    r"(?:(?:\w+ly )?(?:read|set|taken|drawn|found|present|available|configurable|\w{3,}ed)(?: \w+ly)? )?"
    rf"(?:(?:as |an? |typed |required )*{_MEMBER_NOUN} )?(?P<place>on|of|from|in|off|to|via|through"
    rf"|(?:provided|supplied|carried|held|defined|declared|exposed) by)"
    rf"{_DETERMINER}(?: (?:\w+ )?(?:config(?:uration)?|settings|type|class|struct|model|dataclass|interface))?[ ,(]*"
)
_TYPE_TO_MEMBER = lazy(
    rf"(?:(?:{NOUN}|config|object|instance) ?)?(?:\([^()]{{0,60}}\) ?|(?:in|at) ¤,? ?)?(?:,? ?(?:which|that) )?{_MODAL}"
    r"(?:(?P<verb>ha(?:s|ve)|carr(?:y|ies)|(?:expose|gain|include|declare|define|hold|provide|contain|get|need|grow"
    r"|offer|support|accept|store|lack)s?(?: no)?|suppl(?:y|ies)|(?:is |be )?extended with|with|'s?)"
    rf"|(?P<mark>[(:—]|,? ?(?:namely|specifically|as|via|through|using))|(?={_MEMBER_NOUN}))"
    rf"(?: ?(?:no|the|an?|its|both|two|three|new|typed|following|required|optional)\b)*"
    rf"(?: ?(?:\w+ )?{_MEMBER_NOUN})?(?: (?:called|named|for))? ?[:,(]?"
)


def name_to_place(gap: str) -> re.Match[str] | None:
    """For "`load` is defined in `path`", and for "`load` (around line 80)"."""
    return _NAME_TO_PLACE.fullmatch(marked(gap))


def place_to_name(gap: str) -> re.Match[str] | None:
    """For "`path:12` (`load`)", and for "`path` defines `load`"."""
    return _PLACE_TO_NAME.fullmatch(marked(gap))


def file_to_line(gap: str) -> bool:
    return _FILE_TO_LINE.fullmatch(gap) is not None


def member_to_type(gap: str) -> re.Match[str] | None:
    """For "`limit` is read from the typed `Settings`"."""
    return _MEMBER_TO_TYPE.fullmatch(gap)


def type_to_member(gap: str) -> re.Match[str] | None:
    """For "`Settings` must carry the fields `limit` and `delay`"."""
    return _TYPE_TO_MEMBER.fullmatch(gap)


def speaks_of_members(text: str) -> bool:
    return re.search(rf"\b(?:{FIELD_NOUN}|methods?)\b", text) is not None
