import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predispatch.syntax.expressions import dotted
from predispatch.syntax.languages import DIALECTS, dialect_of, fence_dialect
from predispatch.syntax.parse import file_facts, snippet_facts

# The same small file in each language: a constant, a type with a base and a field, and a method on line 5.
SAMPLES = {
    "python": "LIMIT = -5\nclass Gauge(Base):\n    name: str\n\n    def read(self, at, unit='m'):\n        "
    "save(load(at))\n",
    "typescript": (
        "const LIMIT = -5;\nclass Gauge extends Base {\n  name: string;\n\n"
        "  read(at: Date, unit = 'm'): void {\n    save(load(at)); } }\n"
    ),
    "go": (
        "package a; const LIMIT = -5\ntype Gauge struct { Base\n  name string }\n\n"
        "func (self Gauge) read(at int, unit ...string) {\n  save(load(at)) }\n"
    ),
    "rust": (
        "const LIMIT: i8 = -5;\nstruct Gauge {\n  name: String }\nimpl Base for Gauge {\n"
        "  fn read(&self, at: u8, unit: u8) {\n    save(load(at)); } }\n"
    ),
}


@pytest.mark.parametrize("dialect", SAMPLES)
def test_every_language_gives_the_same_facts(dialect):
    facts = pickle.loads(pickle.dumps(file_facts(SAMPLES[dialect], dialect, bodies=True)))
    named = dict(facts.walk())
    read = named["Gauge.read"]
    assert not facts.errors
    assert named["LIMIT"].literal.text == "-5"
    assert named["Gauge.name"].line == 3
    assert [dotted(base) for each in facts.definitions for base in each.bases] == ["Base"]
    assert (read.line, read.end_line) == (5, 6)
    assert [each.name for each in read.parameters[read.receiver :]] == ["at", "unit"]
    assert [dotted(call) for call in read.calls] == ["load", "save"]


@pytest.mark.parametrize("dialect", ["typescript", "go", "rust"])
def test_bodies_are_skipped_unless_asked_for(dialect):
    assert dict(file_facts(SAMPLES[dialect], dialect).walk())["Gauge.read"].calls == ()


@pytest.mark.parametrize(
    ("dialect", "text", "members"),
    [
        ("python", "    def read(self):\n        self.last = 1\n", {"read", "last"}),
        ("typescript", "  private last = 1;\n  async read(): Promise<void> {\n    ...\n  }", {"read", "last"}),
        ("typescript", "  last?: number;\n  read(at: Date): void;", {"read", "last"}),
        ("go", '\tLast int `json:"last"`', {"Last"}),
        ("rust", "pub last: u8,\npub unit: String,", {"last", "unit"}),
        ("rust", '#[error("closed")]\nClosed(String),', {"Closed"}),
    ],
)
def test_a_fragment_gives_the_members_of_a_type_that_it_does_not_show(dialect, text, members):
    facts = snippet_facts(text, dialect)
    assert {each.name for each in facts.loose} == members
    assert not facts.errors


def test_a_typescript_block_may_hold_jsx():
    assert not snippet_facts("const a = <Gauge name={b.c} />;", "typescript").errors


def test_code_that_is_nested_too_deeply_is_marked_as_unread():
    facts = file_facts("a = " + "(" * 5000 + "1" + ")" * 5000, "python")
    assert facts.errors
    assert 0 in facts.open


def test_the_dialect_comes_from_the_fence_or_else_the_file():
    assert [dialect_of(path) for path in ("a.d.ts", "a.jsx", "go", "a.rb")] == ["typescript", "tsx", None, None]
    assert [fence_dialect(fence, "a.py") for fence in ("", "rust,ignore", "text")] == ["python", "rust", None]


@given(st.sampled_from(list(DIALECTS)), st.sampled_from(list(SAMPLES.values())), st.data())
def test_any_stretch_of_any_code_can_be_read(dialect, text, data):
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    fragment = text[:start] + data.draw(st.text("(){}[]<>.,:;'\"é\n #/", max_size=4)) + text[end:]
    assert all(use.line >= 1 for use in snippet_facts(fragment, dialect).uses)
