"""Examples written as markdown: the files, then what must be ruled.

An example is what stands under one heading. A code block that follows a line holding only a path in backticks is
that file. `plan.md` or else `packets/` is assessed, and a block in the language `rulings` lists what must come out:

    blocks        path-exists  src/gone.py  | text that the reason, the fix or the evidence must hold
    warns         citation-lines  src/app.py:90
    held          path-exists  src/app.py
    unverifiable  path-exists  vendor/lib.py
    none          path-exists  src/example.py
    verdict       ready

`blocks` is any blocking ruling, `warns` a violated one that does not block, and `none` forbids any ruling of that rule
on that subject. A ruling that blocks or warns and is not listed fails the example, unless it is `nothing-checked`.
A path may be followed by `(untracked)`, or by `(earlier)` for a file that only the commit before has.
"""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from predispatch import assess_packets

_FILE = re.compile(r"`([^`]+)`(?: \((untracked|earlier)\))?:?")


@dataclass
class Example:
    page: str
    titles: tuple
    files: dict = field(default_factory=lambda: {None: {}, "untracked": {}, "earlier": {}})
    expected: list = field(default_factory=list)

    @property
    def id(self):
        return f"{self.page}: {' / '.join(self.titles[1:])}"


def read_examples(path):
    tokens = MarkdownIt().parse(path.read_text(encoding="utf-8"))
    titles, example, label = [], None, None
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            titles[int(token.tag[1]) - 1 :] = [tokens[at + 1].content]
            example = Example(path.stem, tuple(titles))
        elif token.type == "inline":
            label = _FILE.fullmatch(token.content)
        elif token.type == "fence" and token.info == "rulings":
            example.expected = [line for line in token.content.splitlines() if line.strip()]
            yield example
        elif token.type == "fence" and label:
            example.files[label[2]][label[1]] = token.content.encode()
            label = None


def outcome(ruling):
    return "blocks" if ruling.blocking else "warns" if ruling.status == "violated" else str(ruling.status)


def told(ruling):
    evidence = (f"{each.path}:{each.line}" if hasattr(each, "path") else each.output for each in ruling.evidence)
    return " ".join((ruling.reason, ruling.fix or "", *evidence))


def check_example(example, repo):
    if example.files["earlier"]:
        repo.commit(example.files["earlier"])
        repo.write(dict.fromkeys(example.files["earlier"]))
    repo.commit(example.files[None])
    repo.write(example.files["untracked"])
    report = assess_packets(repo.root / ("plan.md" if "plan.md" in example.files[None] else "packets"), repo=repo.root)
    assert not report.errors
    rulings = [ruling for each in report.assessments for ruling in each.rulings]
    listing = "\n".join(f"{outcome(each)} {each.rule} {each.subject} | {told(each)}" for each in rulings)
    listed = set()
    assert example.expected, "an example must expect something"
    for line in example.expected:
        head, _, text = (part.strip() for part in line.partition(" | "))
        word, *rest = head.split(None, 2)
        if word == "verdict":
            assert [each.verdict for each in report.assessments] == head.split()[1:], listing
            continue
        about = [each for each in rulings if [each.rule, each.subject] == rest]
        found = [each for each in about if outcome(each) == word and text in told(each)]
        assert not about if word == "none" else found, f"expected: {line}\ngot:\n{listing}"
        listed.add((word, *rest))
    raised = {(outcome(each), each.rule, each.subject) for each in rulings if each.rule != "nothing-checked"}
    assert not {each for each in raised if each[0] in ("blocks", "warns")} - listed, f"surplus rulings:\n{listing}"
