from dataclasses import dataclass

import pytest

from predispatch.core.errors import InputError
from predispatch.core.settings import Settings, load_settings


def load(**files):
    return load_settings({f"{name}.toml": text.encode() for name, text in files.items()}.get)


def test_none_is_required():
    assert load() == load(pyproject="[broken") == Settings()


def test_either_file_serves_and_our_own_wins():
    pyproject = '[project]\nname = "x"\n[tool.predispatch]\nstrict = true\nallowed-programs = ["pytest"]\n'
    assert (load(pyproject=pyproject).strict, load(pyproject=pyproject).allowed_programs) == (True, ("pytest",))
    assert not load(pyproject=pyproject, predispatch="").strict


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nstrikt = true", r"predispatch.toml:2: unknown setting `strikt`. Did you mean `strict`\?"),
        ("inputs = 3", "predispatch.toml:1: `inputs` should be a list"),
        ("strict = true\ninputs = [", "predispatch.toml:2: invalid TOML"),
    ],
)
def test_a_mistake_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        load(predispatch=text)


def test_a_table_is_typed_by_its_user():
    @dataclass
    class Table:
        lease: int = 60

    assert load().table("queue", Table) == Table()
    assert load(predispatch="[queue]\nlease = 5").table("queue", Table) == Table(5)
    with pytest.raises(InputError, match=r":2: `lease` should be a valid integer"):
        load(predispatch="[queue]\nlease = 'long'").table("queue", Table)
