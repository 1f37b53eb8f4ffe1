"""The scanner: held to markdown-it on well-formed markdown, and to what plans mean where they are not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from predispatch.packet.markdown import scan

words = st.lists(st.sampled_from(["tide", "`a/b.py`", "*gauge*", "x_y", "(12)"]), min_size=1, max_size=4).map(" ".join)
wrapped = st.lists(words, min_size=1, max_size=3)
headings = st.builds(lambda level, text: f"{'#' * level} {text}", st.integers(1, 6), words)
underlined = st.sampled_from(["Title\n=====", "Title\n-----"])
paragraphs = st.builds(
    lambda lines, mark: "\n".join(mark + each for each in lines), wrapped, st.sampled_from(["", "> "])
)
fences = st.builds(
    lambda marks, info, lines: "\n".join([marks + info, *lines, marks]),
    st.sampled_from(["````", "~~~"]),
    st.sampled_from(["", "python", "text"]),
    st.lists(st.sampled_from(["# comment", "- [ ] box", "", "  x = 1", "```", "| a |"]), max_size=4),
)
tables = st.lists(st.tuples(words, words), min_size=1, max_size=3).map(
    lambda rows: "\n".join(["| a | b |", "|---|:-:|", *(f"| {left} | {right} |" for left, right in rows)])
)


@st.composite
def lists(draw):
    marker, lines, depth = draw(st.sampled_from(["- ", "* ", "+ ", "1. "])), [], -1
    for item in draw(st.lists(wrapped, min_size=1, max_size=5)):
        depth = draw(st.integers(0, depth + 1))
        indent = " " * len(marker) * depth
        lines += [indent + marker + item[0], *(indent + " " * len(marker) + each for each in item[1:])]
    return "\n".join(lines)


def by_markdown_it(text):
    tokens, depth, found, in_body = MarkdownIt("commonmark").enable("table").parse(text), 0, [], False
    for at, token in enumerate(tokens):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        in_body = {"tbody_open": True, "tbody_close": False}.get(token.type, in_body)
        place = token.map and (token.map[0] + 1, token.map[1])
        if token.type == "heading_open":
            found.append(("heading", *place, tokens[at + 1].content, int(token.tag[1])))
        elif token.type == "paragraph_open":
            found.append(("item" if depth else "paragraph", *place, tokens[at + 1].content, max(depth - 1, 0)))
        elif token.type == "fence":
            found.append(("fence", *place, token.content.removesuffix("\n"), token.info))
        elif token.type == "tr_open" and in_body:
            found.append(("row", *place, (tokens[at + 2].content, tokens[at + 5].content), 0))
    return found


@given(st.lists(st.one_of(headings, underlined, paragraphs, fences, tables, lists(), st.just("***")), max_size=8))
def test_well_formed_markdown_is_read_as_markdown_it_reads_it(parts):
    text = "\n\n".join(parts)
    found = [
        (each.shape, each.line, each.end, each.cells or each.text, each.info if each.shape == "fence" else each.level)
        for each in scan(text.split("\n"))
    ]
    assert found == by_markdown_it(text)


def shapes(text):
    return [(each.shape, each.line) for each in scan(text.split("\n"))]


def test_fences_of_one_length_nest():
    text = "```markdown\n# Guide\n```bash\nls\n```\n## Task 9: inside\n```\n## After"
    assert shapes(text) == [("fence", 1), ("heading", 8)]


def test_a_fence_that_never_closes_runs_to_the_end():
    assert shapes("```\n# inside") == [("fence", 1)]


def test_stacked_labels_are_statements_of_their_own():
    assert shapes("**Goal:** one\n**Files:** two\nwrapped") == [("paragraph", 1), ("paragraph", 2)]


def test_prose_indented_inside_tags_is_not_code():
    (block,) = scan(["<task>", "    <action>", "      Edit `a.py`", "    </action>", "</task>"])
    assert (block.shape, block.text, block.tags) == ("paragraph", "Edit `a.py`", ("action", "task"))


def test_an_item_knows_what_introduces_it():
    last = scan(["## Files", "**Modify:**", "- Backend", "  - `a.py`"])[-1]
    assert (last.leads, last.headings) == (("Backend", "**Modify:**"), ("Files",))


def test_comments_are_passed_over():
    assert shapes("<!--\n## Task 1: old\n-->\ntext") == [("paragraph", 4)]


@pytest.mark.parametrize("marker", ["-", "*", "+", "•", "1.", "2)"])
def test_any_bullet_may_have_a_box(marker):
    (block,) = scan([f"{marker} [X] done"])
    assert (block.box, block.text) == ("X", "done")


@pytest.mark.parametrize("line", ["-\u00a0[\u00a0]\u00a0Go\u00a0on", "\x1b[32m- [ ] Go on\x1b[0m"])
def test_pasted_text_reads_as_it_was_typed(line):
    assert scan([line]) == scan(["- [ ] Go on"])
