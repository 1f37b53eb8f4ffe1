"""Measured facts about the names that a part mentions: where each is, its signature, its members, what it writes."""

import re
from collections.abc import Collection, Iterable, Iterator

from predispatch.claims.file_names import has_file_name, is_test
from predispatch.claims.sentences import Sentence
from predispatch.core.patterns import lazy
from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.cut.draft import Fact, code
from predispatch.cut.order import is_code
from predispatch.ground.view import Ground
from predispatch.resolve.effects import effects_of
from predispatch.resolve.find import by_name, type_of
from predispatch.resolve.members import members_of
from predispatch.resolve.resolver import resolver
from predispatch.resolve.values import Symbol
from predispatch.syntax.facts import TYPES, Sort

_NAME = lazy(r"([A-Za-z_$][\w$]*+(?:(?:\.|::)[A-Za-z_$][\w$]*+)*+)(\(.*\))?")
_NAMES = 60
_MEMBERS = 30
_SIGNATURE_LINES = 20


def names_in(sentences: Iterable[Sentence]) -> dict[str, bool]:
    """The code spans that may be names, and whether each surely is one."""
    found: dict[str, bool] = {}
    for span in (each for sentence in sentences for each in sentence.spans):
        if (name := _NAME.fullmatch(span.text)) and not has_file_name(span.text):
            found[name[1]] = (
                found.get(name[1])
                or bool(name[2])
                or not name[1].islower()
                or any(map(is_code, re.split(r"\W", name[1])))
            )
    return dict(list(found.items())[:_NAMES])


def resolve_names(ground: Ground, names: dict[str, bool], near: Collection[str]) -> dict[str, Symbol]:
    """Only a name with one reading is resolved. A plain word, or a member's bare name, must be in a file at hand."""
    found = {}
    for name, sure in names.items():
        symbols = [each for each in by_name(resolver(ground), name) if each.unit.path]
        far = (each for each in symbols if sure and not is_test(each.unit.path or ""))
        symbols = [each for each in symbols if each.unit.path in near] or [
            each for each in far if each.definition.sort is not Sort.FIELD or not name.isidentifier()
        ]
        if len(symbols) == 1:
            found[name] = symbols[0]
    return found


def symbol_fact(ground: Ground, name: str, symbol: Symbol) -> Fact:
    path, definition = symbol.unit.path or "", symbol.definition
    written = _declaration(ground, symbol)
    told = (
        f"{code(name)} is defined at {code(f'{path}:{definition.line}')}: {code(_tidied(written))}.",
        *_more(ground, symbol),
    )
    exact = definition.sort is Sort.FUNCTION and written == mask(written) and not written.endswith("…")
    claim = (
        {"kind": "quote", "subject": path, "text": written}
        if exact
        else {"kind": "name", "subject": name, "path": path}
    )
    return Fact(" ".join(told), (claim,))


def _declaration(ground: Ground, symbol: Symbol) -> str:
    definition, text = symbol.definition, ""
    lines = ground.lines(symbol.unit.path or "")[definition.line - 1 : definition.end_line]
    for line in lines[: 1 if definition.sort in TYPES else _SIGNATURE_LINES]:
        text += f" {line}"
        if text.count("(") + text.count("[") <= text.count(")") + text.count("]"):
            break
    return clip(mask(" ".join(text.split()).rstrip("{: ")), 400)


def _tidied(declaration: str) -> str:
    return re.sub(r"(?<=[(\[]) |,? (?=[)\]])", "", declaration)


def _more(ground: Ground, symbol: Symbol) -> Iterator[str]:
    names = resolver(ground)
    if symbol.definition.sort in TYPES:
        members = members_of(names, type_of(names, symbol))
        shown = [name for name, each in members.named.items() if not name.startswith("_")]
        verb = "include" if members.incomplete or len(shown) > _MEMBERS else "are"
        yield from [f"Its members {verb} {', '.join(map(code, shown[:_MEMBERS]))}."] if shown else []
    elif symbol.definition.sort is Sort.FUNCTION and symbol.unit.facts.language == "python":
        for chain in effects_of(names, symbol).writes[:1]:
            hops = ", ".join(code(f"{each.path}:{each.line}") for each in chain.evidence(names))
            yield f"Calling it has a side effect, a {chain.medium} write: {chain} ({hops})."
