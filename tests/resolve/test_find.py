import pytest

from predispatch.ground.git import open_repository
from predispatch.ground.view import open_ground
from predispatch.resolve.evaluate import callee
from predispatch.resolve.find import by_name, in_file, type_of
from predispatch.resolve.members import members_of
from predispatch.resolve.resolver import resolver

FILES = {
    "tides/__init__.py": "",
    "tides/base.py": """
        class Base:
            def close(self): ...
    """,
    "tides/store.py": """
        from pathlib import Path
        from orm import Model
        from tides.base import Base

        class Store(Base):
            def save(self, path: Path):
                self.close()
                path.write_text("")

        class Row(Model): ...
        def save(): ...
    """,
    "cycle/a.py": "from .b import *\nfrom .b import looped\nclass Own(Own): ...",
    "cycle/b.py": "from .a import *\nfrom .a import looped",
}


@pytest.fixture
def code(repo):
    repo.commit(FILES)
    with open_repository(repo.root) as repository:
        yield resolver(open_ground(repository))


def places(symbols):
    return [f"{each.unit.path}:{each.definition.line}" for each in symbols]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("save", ["tides/store.py:6", "tides/store.py:11"]),
        ("Store.save", ["tides/store.py:6"]),
        ("tides.store.Store", ["tides/store.py:5"]),
        ("Store.close", ["tides/base.py:2"]),
        ("Base.save", []),
        ("other.Store", []),
    ],
)
def test_a_definition_is_found_by_its_dotted_name(code, name, expected):
    assert places(by_name(code, name)) == expected


def test_a_list_of_members_says_whether_it_is_complete(code):
    store, row = (
        members_of(code, type_of(code, in_file(code, "tides/store.py", name)[0])) for name in ("Store", "Row")
    )
    assert (set(store.named), store.incomplete) == ({"save", "close"}, None)
    assert "orm.Model" in row.incomplete


def test_each_call_of_a_function_leads_to_its_definition_or_its_library(code):
    save = in_file(code, "tides/store.py", "Store.save")[0]
    close, write = (callee(code, save.unit, call) for call in save.definition.calls)
    assert places(close.symbols) == ["tides/base.py:2"]
    assert write.name == "pathlib.Path.write_text"


def test_cycles_end_and_prove_nothing(code):
    unit = code.file("cycle/a.py")
    assert type(code.value(unit, unit.facts.imports[1])).__name__ == "Unknown"
    assert members_of(code, type_of(code, in_file(code, "cycle/a.py", "Own")[0])).named == {}
