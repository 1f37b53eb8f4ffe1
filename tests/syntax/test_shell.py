import pytest
from hypothesis import given
from hypothesis import strategies as st

from predispatch.syntax.shell import statements
from predispatch.syntax.shell_status import can_fail
from predispatch.syntax.shell_words import launched


def words(text):
    return [[command.words for command in each.commands] for each in statements(text)]


def test_a_pipe_binds_tighter_than_and():
    (statement,) = statements("cd a && X=1 pytest 'b c' 2>/dev/null | tail -5")
    assert [(each.joint, each.words, each.quiet) for each in statement.commands] == [
        ("", ("cd", "a"), False),
        ("&&", ("pytest", "b c"), True),
        ("|", ("tail", "-5"), False),
    ]


def test_lines_are_kept_across_comments_continuations_and_here_documents():
    found = statements("# first\npytest \\\n  a.py\ncat > f <<END\nnpm test\nEND\nmake")
    assert [(each.line, each.commands[0].words[0]) for each in found] == [(1, "pytest"), (3, "cat"), (6, "make")]
    assert found[1].commands[0].writes == ("f",)


def test_a_placeholder_is_not_a_redirection():
    assert words("pytest <test file> -v") == [[("pytest", "$__________", "-v")]]


def test_a_line_that_is_not_shell_spoils_no_other():
    assert words("make a\nthen check (by eye\nmake b") == [[("make", "a")], [("make", "b")]]


@pytest.mark.parametrize(
    ("text", "fails"),
    [
        ("pytest", True),
        ("pytest && echo ok", True),
        ("pytest || exit 1", True),
        ("pytest || { echo no; exit 2; }", True),
        ("pytest | grep -q passed", True),
        ("! grep -q a b", True),
        ("make a || true; make b", True),
        ("pytest || true", False),
        ("pytest; echo done", False),
        ("cd a && pytest 2>&1 | tail", False),
        ("(pytest || :)", False),
        ("pytest && echo ok || echo no", False),
    ],
)
def test_whether_a_statement_can_fail(text, fails):
    assert can_fail(statements(text)[0].commands) is fails


@pytest.mark.parametrize(
    "text", ["uv run --with rich pytest -q", "timeout 60 pytest -q", "env A=1 pytest -q", "poetry -C a run pytest -q"]
)
def test_the_command_behind_a_launcher(text):
    assert launched(text.split())[1] == ("pytest", "-q")


@given(st.lists(st.sampled_from([*"()[]{}|&;<>$`'\"\\\n !#é", "cd ", "if ", "fi", "<<E", "a"]), max_size=30))
def test_any_text_gives_statements_on_its_own_lines(pieces):
    text = "".join(pieces)
    assert all(0 <= each.line <= each.end_line <= text.count("\n") for each in statements(text))
