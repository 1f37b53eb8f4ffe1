"""Whether one file that a plan names is a library's or another project's, or is only made when the program runs."""

import posixpath
import re
from collections.abc import Sequence

from predispatch.claims.file_names import extension, is_source, is_test, language_family
from predispatch.claims.locate import MANIFESTS, is_package
from predispatch.claims.mentions import Mention
from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.ground.toolchain.project import project_names
from predispatch.rules.case import Case

_INSTALLED = lazy(r"(?:^|/)(?:(?:site|dist)-packages|node_modules|pkg/mod|cargo/registry)/")
_OWNER = lazy(r"(?<![\w./-])([A-Za-z][\w-]{2,40}+)`?(?: v?\d[\d.]{0,12}+)?(?:['’]s\b|(?<=s)['’] )")
_WORD = lazy(r"(?<![\w./-])[A-Za-z][\w-]{2,40}+(?![/(]|\.\w)")
_NO_PROJECT = words("that there what here let who today yesterday tomorrow one else phase task plan step spec wave")
_SOURCE_ROOTS = words("src lib app packages crates cmd internal pkg test tests docs")
_VENDORED = ("vendor", "third_party", "node_modules")
_LISTS = (
    "*package.json",
    "*pyproject.toml",
    "*requirements*.txt",
    "*Cargo.toml",
    "*go.mod",
    "*uv.lock",
    "*poetry.lock",
)
_CODE = (".", ":!*.md", ":!*.mdx", ":!*.txt", ":!*.json", ":!*.jsonl")
_REACH = 240  # characters before a path in which its owner is named


def not_ours(case: Case, mentions: Sequence[Mention]) -> str | None:
    """For a missing path. Words that end "It is not in the tree, but ..."."""
    if case.packet.native or not mentions:
        return None
    path = mentions[0].path
    if _INSTALLED.search(path):
        return "it is a file of an installed package"
    top, inside, _ = mentions[0].token.text.partition("/")
    if inside and case.before.is_folder(top):
        return None
    if not any(each.stance.action for each in mentions):
        if owner := next(filter(None, (owner_of(case, each) for each in mentions)), None):
            return f"it may be a file of {owner}"
        if inside and _is_library(case, top):
            return f"it may be a file of the library `{top}`"
        if any(each.token.lines for each in mentions) and _is_of_another_language(case, path):
            return "no file here is of that language, so the lines that are cited are another project's"
    if _starts_at_a_checkout(case, path):
        return f"`{top}` may be another repository"
    return "the code names it, and may make it as it runs" if _is_made_by_code(case, path) else None


def library_of(case: Case, written: str) -> str | None:
    """Even for a file to edit: a library that is vendored but not committed, or a Python one that is required."""
    top, *rest = written.split("/")
    if top in _VENDORED and len(rest) > 1:
        return None if case.tree.is_folder(f"{top}/{rest[0]}") else rest[0]
    is_module = bool(rest) and written.endswith(".py") and not case.after.is_folder(top)
    return top if is_module and _is_library(case, top) else None


def owner_of(case: Case, mention: Mention) -> str | None:
    """Who else the plan says has a file. One that is written short may happen to match a file here."""
    written = mention.token.text
    if case.packet.native or mention.stance.action or ("/" in written and case.tree.exists(written)):
        return None
    if any(each.endswith(f"/{written}") and _INSTALLED.search(each) for each in case.reading.bearings.words):
        return "an installed package"
    sentence = mention.sentence
    before = sentence.text[max(mention.token.start - _REACH, 0) : mention.token.start]
    owners = case.once(_owners)
    said = (each for text in (before, *sentence.block.headings[:1]) for each in _WORD.findall(text))
    named = (each for each in said if each.lower() in owners and _is_another_project(case, each))
    return next((f"`{each}`" for each in named), None)


def _owners(case: Case) -> frozenset[str]:
    """Whatever the plan says has something, as in "Marlin's registry"."""
    return frozenset(map(str.lower, _OWNER.findall(case.reading.bearings.text))) - _NO_PROJECT


def _is_another_project(case: Case, name: str) -> bool:
    lower = name.lower()
    if lower in project_names(case.tree) or _has_folder(case, lower):
        return False
    if name != lower and _is_dependency(case, lower):
        return True
    # A class that the plan is to write is unheard of too, but is spelled as code.
    if not name[1:].islower() or "_" in name:
        return False
    return not any(case.tree.has_word(each, *_CODE) for each in (lower, lower.capitalize()))


def _has_folder(case: Case, name: str) -> bool:
    return any(map(case.before.is_folder, case.before.named(name)))


def _is_library(case: Case, name: str) -> bool:
    """A folder of stubs or of notes may have a library's name too, so only a package makes the name ours."""
    ours = case.after.named(f"{name}/__init__.py") or any(is_package(case.after, x) for x in case.after.named(name))
    return not ours and _is_dependency(case, name)


def _is_dependency(case: Case, name: str) -> bool:
    if name.lower() in project_names(case.tree):
        return False
    entry = re.compile(
        rf"""\s*(?:name = "{re.escape(name)}"|["']?(?:[\w.]+/[\w-]+/)?{re.escape(name)}"""
        r"""(?:": "[~^]?\d| ?[<>=~]=| ?[<>] ?\d|\[| = [{"]| v\d))"""
    )
    return any(entry.match(hit.excerpt) for hit in case.tree.search(name, *_LISTS, word=True))


def _is_of_another_language(case: Case, path: str) -> bool:
    here = {language_family(extension(each)) for each in case.before.files() if is_source(each)}
    return is_source(path) and bool(here) and language_family(extension(path)) not in here


def _starts_at_a_checkout(case: Case, path: str) -> bool:
    """`harbour-app/src/main.ts`, in a repository that keeps no packages at its top."""
    top, second, *rest = (*path.split("/"), "")
    if second not in _SOURCE_ROOTS or not rest or "-" not in top or top.lower() in project_names(case.tree):
        return False
    tops = (each[:-1] for each in case.tree.children("") if each.endswith("/") and "-" in each)
    return not _has_folder(case, top) and not any(is_package(case.tree, each) for each in tops)


def _is_made_by_code(case: Case, path: str) -> bool:
    name = posixpath.basename(path)
    kept = is_source(path) or name in MANIFESTS or extension(name) not in ("json", "jsonl", "lock", "log", "db", "yaml")
    if kept or ("/" in path and not path.startswith(".")):
        return False
    string = re.compile(rf"""["'`/]{re.escape(name)}["'`]""")
    hits = case.tree.search(name, *_CODE)
    return any(is_source(each.path) and not is_test(each.path) and string.search(each.excerpt) for each in hits)
