"""A packet's code blocks: what each is shown for, and the file that it belongs in."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from predispatch.claims import cues
from predispatch.claims.file_names import extension, has_file_name, is_test, language_family
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.path_tokens import parse_token
from predispatch.claims.sections import by_file, without_old
from predispatch.claims.sentences import plain_text
from predispatch.core.change import Action, Role, Snippet
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.ground.view import Ground
from predispatch.packet.block import Block, Passage, Shape
from predispatch.syntax.languages import fence_dialect

_NAMES_FILE = lazy(
    r"\s*+(?:#|//|--|/\*|<!--)\s*+(?:(?:file(?:name)?|path|in|add to|append to|update|modify|create"
    r"|new file):?\s++)?`?([^\s`,]++)",
    re.I,
)
_OLD = lazy(
    r"^(?:replace|change|find|remove|delete|locate|from|before|old|original|current(?:ly)?|existing|today)"
    r"(?: (?:this|these|the|following|current|existing|old|code|lines?|block|text|implementation|version|state|in|at"
    r"|around|¤|[\d~–-]+))*+(?: ?\([^()]*\))? ?:?$"
    r"|\b(?:currently|now|today|already) (?:reads|looks like|says|contains|has|is)(?: this| as follows)? ?:?$"
    r"|\b(?:replace|change|find|remove|delete)(?: this| these(?: lines)?| the following)? ?:$"
    r"|^(?:the )?(?:current|existing) (?:code|implementation)\b[^.]*:$|^¤(?: \([^()]*\))? (?:reads|says|contains) ?:$"
)
# These lead to old code only if new code follows it.
_REWRITES = lazy(r"replace ¤ ?:")
_FROM = lazy(r"\bfrom ?:$")
_SUCCEEDS = lazy(r"^(?:with|to|by|into|after|new|becomes)\b|\b(?:with|to)(?: this)? ?:?$")
_SHOWN = lazy(
    r"^(?:expected|output|result|example|usage|sample|e\.g|for example|bad|wrong|don't|avoid|instead of"
    r"|anti-?pattern)\b"
    r"|\b(?:for example|e\.g\.?|example(?: usage)?|pseudo-?code|something like|should (?:see|print|output))\W*$"
)
# Code that says where to put it is meant to be written, even as an example.
_TOLD = lazy(r"\s*+(?:#|//) *+(?:add|append|insert)\b[^\n]{0,60}\bto \S", re.I)
_REMOVES = lazy(r"(?:^|, )(?:remove|delete|drop)\b[^:]{0,200}:$")
_SUMMARISES = lazy(
    r"^(?:the |its )?(?:current|existing|old) (?:\S+ ){0,2}?(?:signatures?|definition|shape|api)(?: is| are)? ?:$"
)
_LEAVES = lazy(r"\b(?:add|replac|updat|chang|us[ei]|keep|leav|becom|result|should|so that|instead|like|simplif|new\b)")
_TEST_CODE = lazy(r"^[ \t]*+(?:(?:async )?def test_|class Test|func Test|(?:describe|it|test)\(|@pytest\.)", re.M)
_DEFINES = lazy(
    r"^ {0,4}(?:(?:export|pub|async|default|abstract) ){0,3}(?:def|class|func|function|fn|interface|struct"
    r"|enum|type|impl) (?:\([^)\n]*\) )?(\w+)",
    re.M,
)
_LABEL = lazy(r"(?:implementation|code|changes?|file|in)(?: in| to| for)? ?:? ?\(?¤\)? ?:?")
_BARE = lazy(r"<|&(?!(?:amp|lt|gt);)")
_STEP = lazy(r"\W*step \d", re.I)


def find_snippets(
    blocks: Passage, source: str, mentions: Sequence[Mention], place: Callable[[str], str | None], ground: Ground
) -> Iterator[Snippet]:
    """`place` gives the path in the tree that a path in a comment means."""
    named: dict[int, list[Mention]] = {}
    for mention in files_in(mentions):
        named.setdefault(id(mention.sentence.block), []).append(mention)
    changed = [each.path for each in files_in(mentions) if each.stance.action not in (None, Action.DELETE)]
    changed = everywhere = list(dict.fromkeys(changed))
    place = partial(_placed, place, everywhere, ground)
    recent: list[Mention] = []  # the files named since this step began
    lead = ""
    for at, block in enumerate(blocks):
        if block.shape is not Shape.FENCE:
            if block.shape is Shape.HEADING or _STEP.match(block.text):
                recent = []
            if block.tags[:2] == ("name", "task"):
                recent, changed = [], everywhere
            elif block.tags[:2] == ("files", "task"):  # one of several tasks that are read as one
                own = [each.path for each in named.get(id(block), ())]
                changed = list(dict.fromkeys(own if changed is everywhere else changed + own)) or everywhere
            recent += named.get(id(block), ())
            lead = block.text
            continue
        language = re.split(r"[\s,:{]", block.info.lower(), maxsplit=1)[0]
        path = _own_path(block, place) or _nearby_path(block, language, recent[-20:], changed)
        snippet = Snippet(_code(block), language, source, block.line + 1, _role(lead, blocks[at : at + 3]), path, lead)
        if language in ("diff", "patch"):
            yield from _sides(snippet)
        elif fence_dialect(language) is None:
            yield snippet
        else:
            snippet = replace(snippet, path=path or _by_content(snippet, changed, recent, ground))
            yield from map(without_old, by_file(snippet, partial(_heading_path, language, place)))
        lead = ""


def _code(block: Block) -> str:
    """Inside a plan's XML tags some writers escape their code. Then no `<` or `&` in it is bare."""
    if not block.tags or _BARE.search(block.text):
        return block.text
    return block.text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _placed(place: Callable[[str], str | None], changed: list[str], ground: Ground, text: str) -> str | None:
    """A path may be written from a package's root, which the task's other files give away."""
    path, (folder, _, name) = place(text), text.rpartition("/")
    if path != text or not folder or ground.is_folder(folder):
        return path
    homes = {home for each in changed if f"/{(home := each.rpartition('/')[0])}".endswith(f"/{folder}")}
    return f"{homes.pop()}/{name}" if len(homes) == 1 else path


def is_test_code(text: str) -> bool:
    return _TEST_CODE.search(text) is not None


def _is_integration_test(text: str, changed: list[str]) -> bool:
    """Rust's unit tests are in the file that they test, and reach it through `super`."""
    separate = any(path.endswith(".rs") and is_test(path) for path in changed)
    return separate and "test]" in text and not any(each in text for each in ("super::", "crate::", "cfg(test)"))


def _role(lead: str, blocks: Passage) -> Role:
    """`blocks` are the code block and the two after it."""
    block, *following = blocks
    words = cues.unnumbered(plain_text(lead[-400:]).rpartition(". ")[2])
    if (_SHOWN.search(words) and not _TOLD.match(block.text)) or cues.elsewhere(words):
        return Role.EXAMPLE
    if _REWRITES.fullmatch(words) and not _has_successor(following):
        return Role.NEW
    if _OLD.search(words) or (_FROM.search(words) and _has_successor(following)) or block.tags[:1] == ("interfaces",):
        return Role.OLD
    # What goes, or a summary of what is there, is neither checked as a quote nor taken as new code.
    goes = _REMOVES.search(words) and not _LEAVES.search(words)
    return Role.EXAMPLE if goes or _SUMMARISES.search(words) else Role.NEW


def _has_successor(following: list[Block]) -> bool:
    """Whether the code that takes a block's place comes next."""
    fences = [each.shape is Shape.FENCE for each in following]
    return fences[:1] == [True] or (fences == [False, True] and bool(_SUCCEEDS.search(plain_text(following[0].text))))


def _own_path(block: Block, place: Callable[[str], str | None]) -> str | None:
    """A file named in the info string, in a first comment, or in a diff's header."""
    comment = _NAMES_FILE.match(block.text)
    header = re.search(r"^\+\+\+ (?:b/)?(\S+)", block.text, re.M)
    words = [*re.split(r"[\s:=\"]+", block.info)[1:], *(each[1].rstrip(":") for each in (comment, header) if each)]
    paths = (token.text for word in words for token in parse_token(word) if has_file_name(token.text))
    return next(filter(None, map(place, paths)), None)


def _heading_path(language: str, place: Callable[[str], str | None], line: str) -> str | None:
    """The file that a comment names, if it does little else."""
    comment = _NAMES_FILE.match(line)
    tokens = parse_token(comment[1].rstrip(":")) if comment else ()
    texts = [each.text for each in tokens if language_family(extension(each.text)) == language_family(language)]
    return (
        place(texts[0])
        if texts and comment and ("/" in texts[0] or line[comment.end() :].strip()[:1] in "-:(")
        else None
    )


def _by_content(snippet: Snippet, changed: list[str], recent: list[Mention], ground: Ground) -> str | None:
    """The one changed file that already defines what the code does, or that is named after it."""
    family, tests = language_family(snippet.language), is_test_code(snippet.text)

    def fits(path: str) -> bool:
        return language_family(extension(path)) == family and is_test(path) == tests

    if tests:  # "add this to one file, or else to another": they are in one folder, which is all that matters
        named = [each.path for each in recent if fits(each.path) and each.sentence.block.text == snippet.lead]
        return named[-1] if named else None
    names = set(_DEFINES.findall(snippet.text)) - {"__init__", "new", "main"}
    paths = [path for path in changed if fits(path)] if names else []
    having = [path for path in paths if _defines_any(_text(ground, path), names)]
    stems = {name.lower().replace("_", "") for name in names}
    alike = [path for path in paths if re.sub(r"^.*/|\.\w++$|[-_]", "", path).lower() in stems]
    fitting = having or alike
    return fitting[0] if len(fitting) == 1 else None


def _defines_any(text: str, names: set[str]) -> bool:
    return any(name in text for name in names) and not names.isdisjoint(_DEFINES.findall(text))


def _text(ground: Ground, path: str) -> str:
    try:
        return ground.text(path)
    except OutOfReach:
        return ""


def _introduces(mention: Mention) -> bool:
    """Such as "Implementation in `path`:", over the code that goes there."""
    return _LABEL.fullmatch(plain_text(mention.sentence.text)) is not None


def _nearby_path(block: Block, language: str, recent: list[Mention], changed: list[str]) -> str | None:
    family = language_family(language)

    def fits(path: str) -> bool:
        return language in ("", "diff", "patch", "text") or language_family(extension(path)) == family

    tests = is_test_code(block.text) or _is_integration_test(block.text, changed)
    # A list of files says what the task touches, not which of them the next block is for.
    near = [each for each in recent if fits(each.path) and (is_test(each.path) or not tests)]
    near = [
        each
        for each in near
        if not (each.stance.listed and each.sentence.block.shape is not Shape.PARAGRAPH)
        and "files" not in each.sentence.block.tags
    ]
    near = [each for each in near if each.stance.action or each.path in changed or _introduces(each)] or [
        each for each in near if not changed
    ]
    if near and family != "shell":
        last = {each.path for each in near if each.sentence is near[-1].sentence}
        return last.pop() if len(last) == 1 else None
    if near and near[-1].stance.action and block.text.startswith("#!"):
        return near[-1].path
    candidates = [path for path in changed if fits(path)] if family not in ("shell", "", "text") else []
    if len(candidates) > 1 or tests:
        candidates = [path for path in candidates if is_test(path) == tests]
    return candidates[0] if len(candidates) == 1 else None


def _sides(diff: Snippet) -> Iterator[Snippet]:
    language = extension(diff.path or "")
    for role, dropped in ((Role.OLD, "+"), (Role.NEW, "-")):
        lines = (
            "" if line.startswith((dropped, "@@", "+++", "---", "diff ", "index ")) else line[line[:1] in "+- " :]
            for line in diff.text.split("\n")
        )
        yield replace(
            diff, text="\n".join(lines), language=language, role=diff.role if diff.role is Role.EXAMPLE else role
        )
