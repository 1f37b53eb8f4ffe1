import pytest

from predispatch.core.errors import InputError
from predispatch.core.text import decode, printable, split_lines

TEXT = "Marée “haute”\nsecond line\n"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(codec, ending):
    assert decode(TEXT.replace("\n", ending).encode(codec), "plan.md") == TEXT


def test_binary_data_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"plan\.md:2: this is a binary file"):
        decode(b"\x89PNG\n\0\0\0\rIHDR", "plan.md")


def test_only_newlines_end_lines():
    assert split_lines("a\x0cb\u2028c\nd\n") == ["a\x0cb\u2028c", "d"]


def test_control_characters_are_shown_and_not_sent():
    assert printable("a\x1b[2J\u202eb\tc\n") == "a\\x1b[2J\\u202eb\tc\n"


def test_a_ci_runner_is_given_no_command(monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert printable("a::b\n  ::error::x ##[group]") == "a::b\n  \\::error::x ##\\[group]"
