"""Whether some words state a fact about the data as it is, rather than deny one, suppose one or describe the output."""

from predispatch.claims.data.tokens import NAME
from predispatch.core.patterns import lazy

_READS = r"read|pars|handl|expect|find|see|skip|treat|decod|open|load|cope|deal|account|pass|split|join|look|unwrap"
_SUPPOSES = lazy(
    rf"\b(?:if|unless|whether|in case|suppose|when(?:ever)?(?! (?:you )?(?:{_READS}))|once|after \w+ing|afterwards"
    r"|may|might|could|would|can(?:not)?(?! be read)|sometimes|some|others?|another|future|older|earlier"
    r"|previous(?:ly)?"
    r"|formerly|originally|was|were|used to|no longer|unlike|contrary|wrongly|incorrectly|mistakenly|falsely"
    r"|(?:spec|docs?|documentation|readme|ticket|issue|draft) (?:says?|claims?|states?|describes?|calls?|assumes?)"
    r"|according to|(?:not|never|n't) (?:assume|expect|treat|rely)|reject\w*|refus\w+|raises?|errors? on|detect\w*"
    r"|(?:also|either) (?:accept|support|handle)\w*|supports?|accepts?|fall(?:s|ing)? ?back|defaults?|fixtures?|mock\w*"
    r"|tests? (?:that|for|with|case))\b"
)
_DENIES = lazy(
    r"(?:\b(?:not|no|never|neither|nor|none|without|lacks?|instead of|rather than|as opposed to|nothing)\b|n't\b)"
    r"(?:(?!\band\b)[^,:;()—–]){0,70}$"
)
_DENIED_AFTER = lazy(
    r"\w*(?: \w+){0,3}? (?:(?:is|are|does|do|will|would|can) ?(?:not|never|n't)|fails?|breaks?"
    r"|(?:will|would) (?:fail|break)"
    r"|(?:is|are|would be) (?:wrong|absent|unnecessary))\b"
)
_MUST = lazy(
    rf"\b(?:will|shall|should|must|needs? to|ha(?:s|ve) to|(?:is|are) to|going to)\b"
    rf"(?! (?:\w+ )?(?:{_READS}|us(?:e|ing) the|sum|tak|select|filter|group|replac|convert))"
)
_MAKE = (
    "write|emit|output|produce|save|return|generate|create|add|derive|compute|calculate|build|yield|print|render|insert"
    "|export|store|append|expose|define|make|give|put|rename|pivot|reshape|melt|unpivot|re-?encode|name|call|format"
    "|display|show|present|log|send|plot|fill|pad|aggregate|collapse|reduce|flatten|wrap|serve|set|ensure|keep(?= one)"
)
_MAKES = lazy(
    rf"(?:^|[:,(] ?|\b(?:and|then|to|must|should|will|also|now|first|finally|please|we|you) )(?:{_MAKE})\b(?!:"
    rf"| (?:is|are)\b)"
    r"(?! (?:an? |the )?(?:\w+ ){0,2}?(?:loader|parser|reader|importer|function|script|module|class|code|sure)\b)"
    r"|\b(?:emits|outputs|produces|saves|returns|generates|creates|adds|derives|computes|builds|yields|prints|becomes?"
    r"|(?:emit|output|produc|sav|return|generat|creat|add|deriv|comput|yield|writ|pivot|reshap|renam)t?ing|into|→|->"
    r"|(?:loader|script|function|task|it|that|which|and) writes"
    r"|(?:convert|transcod|normali[sz]|chang|turn|translat|map|cast|transform|switch|replac)\w* (?:[^ ]+ ){0,8}?(?:to"
    r"|with)"
    r"|outputs?|results?|resulting|target|destination|report|response|data ?frame|derived|computed|new"
    r"|to(?= $)|to (?:an?|one)(?! decimal)|pivoted|reshaped|converted|cleaned|normali[sz]ed|merged|joined|combined"
    r"|final)\b"
)
_DOUBTS = lazy(
    r"\b(?:probably|likely|presumably|apparently|perhaps|maybe|seems?|appears? to|i (?:think|believe)|tbd)\b|\?"
)
_ILLUSTRATES = lazy(r"\b(?:e\.g|for (?:example|instance)|such as|like)\b[^)]{0,60}$")
_CODE = lazy(
    r"\b(?:(?:data)?class(?:es)?|models?|types?|structs?|interfaces?|endpoints?|api|tests?|flags?|options?|arguments?"
    r"|parameters?|methods?|constants?|views?|database|db|instances?|tuples?|charts?|pages?|logs?|errors?|messages?)\b"
    rf"|\btable {NAME}|{NAME} (?:table|class|object)\b|^(?:each|every|an?) {NAME} (?:has|holds|carries) {NAME}"
)


def of_code(subject: str) -> bool:
    """Whether the words speak of the program or its database, so that a file named earlier is not what is meant."""
    return bool(_CODE.search(subject))


def supposed(before: str) -> bool:
    return bool(_SUPPOSES.search(before))


def denied(before: str, after: str = "") -> bool:
    return bool(_DENIES.search(before) or _DENIED_AFTER.match(after))


def of_output(words: str) -> bool:
    """Whether what follows these words is something that the task is to make."""
    return bool(_MAKES.search(words) or _MUST.search(words))


def doubted(text: str) -> bool:
    return bool(_DOUBTS.search(text))


def illustrated(before: str) -> bool:
    return bool(_ILLUSTRATES.search(before))
