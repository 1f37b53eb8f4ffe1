from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from predispatch.review.editor import editor_command
from predispatch.review.pane import _wrapped
from predispatch.review.rows import fitted


@pytest.mark.parametrize(
    ("setting", "command"),
    [
        ("", "vi +7 /r/a.md"),
        ("nano -l", "nano -l +7 /r/a.md"),
        ("code", "code --wait --goto /r/a.md:7"),
        ("code -w", "code -w --goto /r/a.md:7"),
        ("hx", "hx /r/a.md:7"),
        ("ed", "ed /r/a.md"),
    ],
)
def test_each_editor_is_told_the_line_in_its_own_way(monkeypatch, setting, command):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", setting)
    assert editor_command(Path("/r/a.md"), 7) == command.split()


@given(st.text("ab 潮é😀", max_size=120), st.integers(8, 40))
def test_wrapping_loses_nothing_and_fits(text, width):
    pieces = [text[start:end] for start, end in _wrapped(text, width)]
    assert "".join(pieces) == text
    assert all(cell_len(each.rstrip(" ")) <= width for each in pieces)


@given(st.text("ab 潮\x1b\n", max_size=40), st.integers(2, 20), st.booleans())
def test_a_column_is_exactly_as_wide_as_asked(text, width, keep_end):
    assert cell_len(fitted(text, width, keep_end=keep_end)) == width
