"""Which facts a draft gets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from predispatch.claims.reading import Reading
from predispatch.core.ruling import Status
from predispatch.cut.bench import Bench
from predispatch.cut.code_facts import names_in, resolve_names, symbol_fact
from predispatch.cut.data_facts import path_facts, table_facts
from predispatch.cut.draft import FACTS, Draft, Fact, table_text
from predispatch.cut.part import speaks_of
from predispatch.ground.data.formats import format_of
from predispatch.ground.globs import covers
from predispatch.syntax.facts import Sort

_FILES = 200


def add_facts(bench: Bench, draft: Draft, own: Reading, both: Reading) -> None:
    """`own` is the part's text, and `both` has its background too."""
    before = bench.before(draft)
    found = {
        fact.text: Fact(f"{fact.text} An earlier packet changes this file.") if before.changes(path) else fact
        for path, fact in _facts(draft, own, both)
        if before.exists(path)
    }
    draft.facts = list(found.values())
    _drop_refuted(bench, draft)


def _facts(draft: Draft, own: Reading, both: Reading) -> Iterator[tuple[str, Fact]]:
    tree, text = own.ground.base, own.packet.text.lower()
    said = (each for each in both.mentions if not each.stance.example and not each.place.others)
    paths = [each.path for each in said if each.path and each.path != own.packet.source and tree.exists(each.path)]
    inside = (path for each in paths if tree.is_folder(each) for path in tree.files(each)[:_FILES])
    paths = list(dict.fromkeys((*paths, *(each for each in inside if format_of(each) and speaks_of(text, each)))))
    yield from ((path, fact) for path in paths for fact in path_facts(tree, path))
    names = names_in(own.sentences)
    every, near = names | names_in(both.sentences), {*paths, *draft.files}
    yield from (("", fact) for name in every for fact in table_facts(tree, name, own.packet.source))
    for name, symbol in resolve_names(tree, every, near).items():
        if name in names or (symbol.unit.path in draft.files and symbol.definition.sort is not Sort.FIELD):
            yield symbol.unit.path or "", symbol_fact(tree, name, symbol)


def _drop_refuted(bench: Bench, draft: Draft) -> None:
    """The rules read the facts too. One that they read otherwise than it was meant might mislead a worker as well."""
    lines = draft.text.split("\n")
    wrong = {each.line for each in bench.by_rules(draft).rulings if each.status is Status.VIOLATED or each.blocking}
    blocks = bench.chosen(draft).packet.blocks
    doubted = [each.text for each in blocks if each.line in wrong and each.headings[:1] == (FACTS,)]
    tables = tuple("\n".join(lines[line : line + 8]) for line in wrong if lines[line - 1] == "[[claims]]")
    draft.facts = [
        replace(
            fact,
            claims=tuple(each for each in fact.claims if not any(one.startswith(table_text(each)) for one in tables)),
        )
        for fact in draft.facts
        if not any(text in fact.text for text in doubted)
    ]


def drop_shifting_claims(drafts: Sequence[Draft]) -> None:
    """A file that another draft changes may rightly be different by the time that this one is dispatched."""
    for draft in drafts:
        others = [path for each in drafts if each is not draft for path in each.files]
        for at, fact in enumerate(draft.facts):
            paths = (str(each.get("path", each["subject"])) for each in fact.claims)
            if any(covers(other, path) for path in paths for other in others):
                draft.facts[at] = Fact(fact.text)
