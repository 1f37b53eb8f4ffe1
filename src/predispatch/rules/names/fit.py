"""How what the prose says that a function takes differs from its real signature."""

import re

from predispatch.claims.names.parameters import Takes
from predispatch.core.patterns import lazy
from predispatch.core.text import counted, words
from predispatch.resolve.language import Signature
from predispatch.resolve.signatures import misfit
from predispatch.syntax.expressions import Argument, Call
from predispatch.syntax.facts import Passing

# Outside Python, named arguments travel in one object.
_BUNDLES = words("input options opts params args config props req request deps")
_TYPES = words("str int float bool list dict bytes")
_NO_ARGUMENT = lazy(r"[*/]|(?:&(?:mut )?|mut )?(?:self|cls)")
_SPREAD = lazy(r"^(?:\*|\.\.|…)|(?:\.\.\.|…)$")


def difference(takes: Takes, signature: Signature) -> str | None:
    """What is wrong with what the prose says, if anything."""
    parameters = signature.parameters
    if takes.count is not None:
        fits = sum(not each.optional for each in parameters) <= takes.count <= len(parameters)
        return None if fits or _takes_any(signature) else f"does not take {counted(takes.count, 'argument')}"
    if takes.names:
        return _unknown(list(takes.names), signature)
    given = [each for each in takes.arguments if not _NO_ARGUMENT.fullmatch(each)]
    written = [each for each in given if not _SPREAD.search(each)]
    labels = [re.split(r"\W", each, maxsplit=1)[0] for each in written]
    stated = [each for each in labels if each.islower() and each not in _TYPES]
    return (
        (_unknown(stated, signature) if takes.whole and _is_python(signature) else None)
        or _disordered(labels if takes.whole else written, signature, takes.whole)
        or _as_call(takes, signature, dict(zip(written, labels, strict=True)), len(written) < len(given))
    )


def _is_python(signature: Signature) -> bool:
    return signature.symbol.unit.facts.language == "python"


def _takes_any(signature: Signature) -> bool:
    return signature.open or any(each.passing in (Passing.REST, Passing.NAMED_REST) for each in signature.parameters)


def _unknown(stated: list[str], signature: Signature) -> str | None:
    names = [each.name for each in signature.parameters]
    bundled = not _is_python(signature) and not (_BUNDLES.isdisjoint(names) and all(map(str.isidentifier, names)))
    unknown = [name for name in stated if name not in names]
    return f"has no parameter `{unknown[0]}`" if unknown and not bundled and not _takes_any(signature) else None


def _disordered(stated: list[str], signature: Signature, whole: bool) -> str | None:
    """Only arguments that are named as the parameters are can be seen to be swapped."""
    names = [each.name for each in signature.parameters]
    known = set(stated) <= set(names) if whole else set(stated) == set(names[: len(stated)])
    return "takes its parameters in another order" if known and stated != sorted(stated, key=names.index) else None


def _as_call(takes: Takes, signature: Signature, labels: dict[str, str], spread: bool) -> str | None:
    names = {each.name for each in signature.parameters if each.passing is Passing.NAME}

    def keyword(text: str) -> str | None:
        named = labels[text] in names if takes.whole else re.match(r"\w+ ?=(?!=)", text)
        return labels[text] if named and _is_python(signature) else None

    arguments = tuple(Argument(keyword(each), None, 1) for each in takes.arguments if each in labels)
    wrong = misfit(Call(None, arguments, 1, open=spread), signature)
    if wrong.unknown:
        return f"has no parameter `{wrong.unknown[0].name}`"
    if wrong.room is not None:
        return f"takes at most {counted(wrong.room, 'argument')} by position"
    # A mention in passing leaves out the arguments that do not matter to it.
    return f"also needs `{wrong.missing[0]}`" if wrong.missing and takes.whole else None
