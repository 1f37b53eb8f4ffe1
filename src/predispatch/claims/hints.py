"""Signs that a task makes a file or a name without saying so. They excuse its absence, and never prove a thing."""

import posixpath

from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, plain
from predispatch.claims.stance import MENTION
from predispatch.core.patterns import lazy

_MAKES = lazy(r"\b(?:create|implement|set up|build|develop|introduce|write)(?: [\w-]+){0,3} $")
_SCAFFOLDS = lazy(
    r"\b(?:(?:npm|pnpm|yarn|bun|flutter) create|create-[a-z]+-app|(?:cargo|poetry|rails|ng|nest|dotnet) new"
    r"|(?:cargo|uv|alembic|prisma|tauri) init|start(?:project|app)|shadcn\S{0,12} (?:add|init)|(?:rails|ng) generate)\b"
)
_HUMP = lazy(r"(?<=[a-z\d])(?=[A-Z])|[-_]")


def makes_in_words(reading: Reading, name: str) -> Sentence | None:
    """ "Build the invoice form" may give `InvoiceForm`, or `invoice_form.py`."""
    words = " ".join(filter(None, _HUMP.split(name))).lower()
    for sentence in reading.sentences:
        text = plain(sentence.masked)
        at = text.find(words)
        if at > 0 and not text[at + len(words) :][:1].isalnum() and _MAKES.search(text[max(at - 80, 0) : at]):
            return sentence
    return None


def may_make_file(reading: Reading, path: str) -> bool:
    """It names the file with no verb that we know, draws it in a tree, or names no file and builds such a thing."""
    name = posixpath.basename(path)
    if any(each.path == path and each.stance == MENTION for each in reading.mentions):
        return True
    folder = posixpath.basename(posixpath.dirname(path))
    if any(f"── {name}" in each.text and folder in each.text for each in reading.snippets):
        return True
    return not reading.changes and makes_in_words(reading, name.partition(".")[0]) is not None


def scaffolder(reading: Reading) -> str | None:
    """A command of the task that writes a whole tree of files."""
    found = (_SCAFFOLDS.search(block.text) for block in reading.blocks)
    return next((each[0] for each in found if each), None)
