"""Claims stated outright, in `[[claims]]` tables."""

from collections.abc import Iterable
from dataclasses import fields

from predispatch.core.claim import Claim
from predispatch.core.errors import InputError
from predispatch.core.near import did_you_mean
from predispatch.core.validate import validate
from predispatch.packet.model import Declared

# The pipeline's to fill in, not the packet's.
IMPLIED = ("line", "quote", "declared")


def type_claim(declared: Declared, source: str, kinds: Iterable[type[Claim]]) -> Claim:
    by_name = {each.kind: each for each in kinds}
    table = dict(declared.table)
    name = str(table.pop("kind", ""))
    if name not in by_name:
        hint = did_you_mean(name, by_name) or f" The kinds are {', '.join(sorted(by_name))}."
        raise InputError(
            (f"unknown kind of claim `{name}`." if name else "a claim needs a `kind`.") + hint, source, declared.line
        )
    known = [each.name for each in fields(by_name[name]) if each.name not in IMPLIED]
    for key in table:
        if key not in known:
            hint = did_you_mean(key, known) or f" Its keys are {', '.join(known)}."
            raise InputError(f"a `{name}` claim has no key `{key}`.{hint}", source, declared.line)
    quote = ", ".join(f"{key} = {value!r}" for key, value in declared.table.items())
    table.update(line=declared.line, quote=quote, declared=True)
    return validate(by_name[name], table, source, lambda _: declared.line)
