import pytest

from predispatch.ground.globs import covers, expand_braces, matcher


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("src/*.py", "src/a.py", True),
        ("src/*.py", "src/lib/a.py", False),
        ("src/**/*.py", "src/a.py", True),
        ("**/a.{py,ts}", "x/y/a.ts", True),
        ("app/[id]/*.tsx", "app/[id]/page.tsx", True),
        ("app/[id]/*.tsx", "app/i/page.tsx", False),
        ("**/" * 40 + "b", "a/" * 60 + "c", False),
    ],
)
def test_matching(pattern, path, matches):
    assert matcher(pattern)(path) is matches


def test_a_folder_covers_what_is_in_it_and_not_its_namesakes():
    assert covers("src/", "src/a/b.py")
    assert covers("tests/*", "tests/unit/a.py")
    assert not covers("src", "src2/a.py")


def test_braces_expand_in_order_and_within_a_bound():
    assert expand_braces("a/{b, c}.py") == ["a/b.py", "a/c.py"]
    assert len(expand_braces("{a,b}" * 30)) == 64
