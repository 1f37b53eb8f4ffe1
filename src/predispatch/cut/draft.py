"""A native packet before it is text."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from predispatch.core.records import frozen

Table = Mapping[str, object]

FACTS = "Measured facts"
_TRUST = "The text above is from the spec, and shows what is wanted. These were measured in the repository."


@frozen
class Fact:
    """A sentence that was measured, and the typed claims that let the gate measure it again."""

    text: str
    claims: tuple[Table, ...] = ()


@dataclass
class Draft:
    id: str
    goal: str
    spec_path: str | None = None
    spec_commit: str | None = None
    tier: str | None = None
    requires: list[str] = field(default_factory=list)
    create: list[str] = field(default_factory=list)
    edit: list[str] = field(default_factory=list)
    delete: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)
    invariants: list[str] = field(default_factory=list)
    claims: list[Table] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)
    facts: list[Fact] = field(default_factory=list)
    verify: list[str] = field(default_factory=list)

    @property
    def files(self) -> list[str]:
        return [*self.create, *self.edit, *self.delete]

    def needs_decision(self, subject: str, question: str) -> None:
        self.claims.append({"kind": "decision", "subject": subject, "question": question})

    @property
    def text(self) -> str:
        return "\n".join(("+++", *self._front_matter(), "+++", "\n\n".join(self._body()), ""))

    def _front_matter(self) -> Iterator[str]:
        yield from _keys(
            {
                "id": self.id,
                "goal": self.goal,
                "requires": self.requires,
                "tier": self.tier,
                "spec_path": self.spec_path,
                "spec_commit": self.spec_commit,
                "deletable_paths": self.delete,
                "forbidden_paths": self.forbidden,
            },
            empty=False,
        )
        for number, statement in enumerate(dict.fromkeys(self.invariants), 1):
            yield from ("", "[[invariants]]", *_keys({"id": f"I{number}", "assert": statement}))
        claims = (*self.claims, *(claim for each in self.facts for claim in each.claims))
        for table in dict.fromkeys(map(table_text, claims)):
            yield from ("", "[[claims]]", table)

    def _body(self) -> Iterator[str]:
        for verb, paths in (("CREATE", self.create), ("EDIT", self.edit)):
            if paths or (verb == "EDIT" and not self.create):
                yield f"## Files you may {verb}\n" + ("\n".join(f"- {code(each)}" for each in paths) or "None.")
        yield from (f"## {heading}\n{text}" for heading, text in self.sections.items() if text)
        if self.facts:
            yield f"## {FACTS}\n{_TRUST}\n\n" + "\n".join(f"- {each.text}" for each in self.facts)
        if self.verify:
            yield "## Verify\n```bash\n" + "\n".join(self.verify) + "\n```"


def code(text: object) -> str:
    """A code span on one line, whatever backticks the text has."""
    text = " ".join(str(text).split("\n"))
    marks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{marks} {text} {marks}" if len(marks) > 1 else f"`{text}`"


def table_text(table: Table) -> str:
    return "\n".join(_keys(table))


def _keys(table: Table, *, empty: bool = True) -> Iterator[str]:
    for key, value in table.items():
        if value or (empty and value is not None):
            yield f"{_key(key)} = {_value(value)}"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(_value(each) for each in value if each is not None)}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(_keys(value))}}}"
    # JSON's strings are TOML's, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
