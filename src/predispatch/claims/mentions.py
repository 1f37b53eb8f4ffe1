"""The paths that a packet names: what it means by each, and where each one is."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest

from predispatch.claims import cues
from predispatch.claims.bearings import Bearings
from predispatch.claims.file_names import extension, has_file_name, is_source, language_family
from predispatch.claims.intent import stances, with_following
from predispatch.claims.locate import Place, locate
from predispatch.claims.path_tokens import Token, path_tokens
from predispatch.claims.sentences import Sentence
from predispatch.claims.stance import Stance
from predispatch.core.claim import Intent
from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.ground.globs import is_glob
from predispatch.ground.tree import Kind
from predispatch.ground.view import Ground

_PRODUCTS = words("node next nuxt nest vue react express three chart moment day d3 p5 alpine")
_ROUTES = words("app pages routes api")


@frozen(eq=False)
class Mention:
    sentence: Sentence
    token: Token
    stance: Stance
    place: Place

    @property
    def path(self) -> str:
        return self.place.path

    @property
    def line(self) -> int:
        return self.sentence.line_at(self.token.start)

    @property
    def surely_creates(self) -> bool:
        """Prose such as "create `config.yaml`" may as well say what the finished program does."""
        if self.stance.listed or self.stance.in_passing:
            return self.stance.listed
        return is_source(self.path) or self.sentence.text.rstrip("* ").endswith(":")

    @property
    def around(self) -> tuple[str, str]:
        """The plain text of its sentence, before and after it."""
        return cues.around(self.sentence, self.token.start, self.token.end)

    @property
    def labels(self) -> list[str]:
        return cues.labels_over(self.sentence.block)

    @cached_property
    def folder(self) -> bool:
        return self.place.kind is Kind.FOLDER or (
            self.place.kind is not Kind.FILE and not has_file_name(self.token.text)
        )


def find_mentions(sentences: Sequence[Sentence], ground: Ground, bearings: Bearings) -> list[Mention]:
    found: list[tuple[Sentence, Token, Stance]] = []
    for sentence, following in zip_longest(sentences, sentences[1:]):
        if tokens := tuple(token for token in _tokens(sentence) if _is_path(token, ground)):
            said = with_following(_stances(sentence, tokens), sentence, following)
            found += ((sentence, *pair) for pair in zip(tokens, said, strict=True))
    # Longer paths first, so that `loader.py` can mean the `tides/loader.py` that the packet lists.
    places: dict[int, Place] = {}
    own: dict[str, list[Place]] = {}
    folders = _folders_named(found, ground)
    for at in sorted(range(len(found)), key=lambda at: -found[at][1].text.rstrip("/").count("/")):
        sentence, token, stance = found[at]
        near = [folder for text in (sentence.block.text, *sentence.block.leads[:1]) for folder in folders.get(text, ())]
        places[at] = _place(token, stance, ground, bearings, near, own)
        if stance.action and "/" in places[at].path:
            own.setdefault(posixpath.basename(places[at].path), []).append(places[at])
    return [Mention(*each, places[at]) for at, each in enumerate(found)]


# An earlier plan is read against two grounds: to see whether it has landed, and to lay it over.
_tokens = lru_cache(maxsize=4096)(path_tokens)


@lru_cache(maxsize=4096)
def _stances(sentence: Sentence, tokens: tuple[Token, ...]) -> list[Stance]:
    return stances(sentence, list(tokens))


def _is_path(token: Token, ground: Ground) -> bool:
    """Tells `and/or`, `Node.js` and `response.json` from paths."""
    text = token.text
    if " " in text and not token.link:
        first = text.partition(" ")[0]
        if has_file_name(first) or not (
            ground.named(text.rstrip("/")) or ("/" in first and ground.is_folder(first.partition("/")[0]))
        ):
            return False
    if token.attached and token.quoted and "/" in text and not ground.exists(text.partition("/")[0]):
        return False  # a file of a scoped package
    if "[" in text and _is_template(text, ground):
        return False
    if text.startswith("/"):
        return has_file_name(text)
    if "/" not in text:
        is_product = text.endswith(".js") and (text[0].isupper() or text.removesuffix(".js") in _PRODUCTS)
        is_module = any(map(ground.is_folder, ground.named(text.replace(".", "/")))) if text[0] != "." else False
        return not (is_product or is_module) or bool(ground.named(text))
    if any(has_file_name(part) and not part.startswith(".") for part in text.split("/")[:-1]):
        return ground.exists(text.rstrip("/"))  # two file names joined by a slash
    if has_file_name(text) or (text.endswith("/") and token.quoted):
        return True
    if ground.exists(text.rstrip("/")):
        return True
    return (token.quoted or text.endswith("/")) and ground.is_folder(text.partition("/")[0])


def _is_template(text: str, ground: Ground) -> bool:
    """In `notes/[topic]/`, the brackets stand for any name. Only a web framework's routes really have them."""
    is_route = language_family(extension(text)) == "typescript" or not _ROUTES.isdisjoint(text.split("/"))
    return not (is_route or ground.named(text.rstrip("/")))


def _folders_named(found: list[tuple[Sentence, Token, Stance]], ground: Ground) -> dict[str, list[str]]:
    """The folders in each block's text. Bare names in or under that block may be relative to them."""
    folders: dict[str, list[str]] = {}
    for sentence, token, _ in found:
        if not has_file_name(token.text) and not is_glob(token.text) and ground.is_folder(token.text.partition("/")[0]):
            folders.setdefault(sentence.block.text, []).append(token.text.rstrip("/"))
    return folders


def _place(
    token: Token, stance: Stance, ground: Ground, bearings: Bearings, near: list[str], own: dict[str, list[Place]]
) -> Place:
    text = token.text.rstrip("/") or "/"
    if is_glob(text):
        return Place(text, Kind.MISSING)
    if token.link:
        near = [posixpath.dirname(bearings.source)]
    elif not has_file_name(text) or ground.is_folder(text.partition("/")[0]):
        near = []
    fuller = {each.path: each for each in own.get(posixpath.basename(text), ()) if each.path.endswith("/" + text)}
    if stance.intent is Intent.PRESUMED and not stance.action and ground.named(text):
        fuller = {path: place for path, place in fuller.items() if place.found}  # what is to be read is there
    as_written = "/" in text or (stance.listed and stance.intent is not Intent.CREATED)
    if fuller and not (as_written and ground.exists(text)):
        first, *others = fuller.values()
        at_root = (text,) if ground.exists(text) else ()
        return Place(first.path, first.kind, (*(each.path for each in others), *at_root))
    place = locate(ground, text, bearings, near[:5], new=stance.intent is Intent.CREATED)
    # `../types.ts` in a sentence is relative to some file of the work. Only a link is relative to the plan.
    return Place(text, Kind.OUTSIDE) if text.startswith("../") and not (token.link or place.found) else place


def files_in(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """The mentions that can only mean one file of the repository."""
    for each in mentions:
        if not (each.folder or each.place.others or each.place.kind is Kind.OUTSIDE or is_glob(each.path)):
            yield each
