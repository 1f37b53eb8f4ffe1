"""Whether any regular expression in the source takes more than linear time.

    python benchmarks/patterns.py [MODULE_PREFIX]

Each pattern is tried on long, repetitive texts that are made from its own pieces. A text four times as long should
take four times the processor time; a quadratic pattern takes sixteen. Exits with 1 if any takes over nine.
"""

import ast
import importlib
import pkgutil
import re
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from re import _parser

import predispatch

LENGTH, GROWTH, WORST_RATIO = 1_500, 4, 9
# Under this many seconds on the shorter text, a pattern cannot be quadratic.
QUICK = 0.001
METHODS = ("match", "fullmatch", "search", "finditer", "findall", "sub", "subn", "split")
# Handed to code elsewhere that only ever calls `match`, which the names alone do not show.
ANCHORED = ("predispatch.triage.diagnostics.", "predispatch.triage.subject._OWN_FAILURES")
CATEGORIES = {"DIGIT": "1", "SPACE": " \n", "WORD": "aA1_"}
ANY = 'a A1\n/.-_"`('


def patterns(prefix):
    """Each pattern with its place and how it is applied: anchored at one position, or tried at all of them."""
    everything = "".join(each.read_text(encoding="utf-8") for each in Path(predispatch.__path__[0]).rglob("*.py"))
    for found in pkgutil.walk_packages(predispatch.__path__, "predispatch."):
        if found.name.endswith("__main__") or not found.name.startswith(f"predispatch.{prefix}"):
            continue
        module = importlib.import_module(found.name)
        source = Path(module.__file__).read_text(encoding="utf-8")
        for name, value in vars(module).items():
            if re.search(rf"^{name}\b[^=\n]*=", source, re.MULTILINE):
                # A table of patterns is applied through a loop's variable, and a public one from other modules.
                used = _uses(name, source if name[0] == "_" else everything) or _uses("pattern", source)
                used = {"match"} if f"{found.name}.{name}".startswith(ANCHORED) else used
                yield from ((f"{found.name}.{name}", each, _method(used)) for each in _within(value))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and (method := ast.unparse(node.func).removeprefix("re.")) in METHODS:
                yield from ((f"{found.name}:{node.lineno}", each, _method({method})) for each in _inline(node, module))


def _uses(name, source):
    return set(re.findall(rf"\b{name}(?:\[\w+\])?\.({'|'.join(METHODS)})\b", source))


def _within(value, depth=4):
    if hasattr(value, "finditer") and hasattr(value, "pattern"):
        yield re.compile(value.pattern, value.flags)
    elif depth and isinstance(value, tuple | list | dict):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _within(each, depth - 1)
    elif depth and hasattr(type(value), "__dataclass_fields__"):
        yield from _within([getattr(value, name) for name in value.__dataclass_fields__], depth - 1)


def _inline(call, module):
    """A pattern written where it is used. A local name in it stands for a short word."""
    names = {each.id: "name" for each in ast.walk(call) if isinstance(each, ast.Name)} | vars(module)
    with suppress(Exception):
        yield re.compile(eval(ast.unparse(call.args[0]), names))


def _method(used):
    return "search" if not used or used - {"match", "fullmatch"} else min(used)


def _letters(kind, value):
    """Some characters that one position of a pattern accepts."""
    if kind == "LITERAL":
        return chr(value)
    if kind == "NOT_LITERAL":
        return ANY.replace(chr(value), "")
    if kind == "RANGE":
        return chr(value[0])
    if kind == "CATEGORY":
        name = str(value).removeprefix("CATEGORY_")
        return CATEGORIES.get(name) or "".join(each for each in ANY if each not in CATEGORIES[name[4:]])
    if kind == "IN":
        inside = "".join(_letters(str(each), what) for each, what in value)
        return "".join(each for each in ANY if each not in inside) if str(value[0][0]) == "NEGATE" else inside
    return ANY if kind == "ANY" else ""


def _walk(nodes, before, pumps):
    """A text that the nodes match. Adds to `pumps` each repeated piece, with a text that leads up to it."""
    text = ""
    for kind, value in ((str(each), what) for each, what in nodes):
        if kind.endswith("_REPEAT"):
            once = _walk(value[2], before + text, pumps)
            if value[1] > LENGTH:
                letters = _letters(str(value[2][0][0]), value[2][0][1]) if len(value[2]) == 1 else ""
                pumps.update((before + text, each) for each in (once, *letters, letters[:1] + letters[-1:]) if each)
            text += once * value[0]
        elif kind == "BRANCH":
            options = [_walk(each, before + text, pumps) for each in value[1]]
            pumps.update((before + text, each) for each in options[:3] if each)
            text += options[0]
        elif kind in ("SUBPATTERN", "ATOMIC_GROUP"):
            text += _walk(value[3] if kind == "SUBPATTERN" else value, before + text, pumps)
        elif kind.startswith("ASSERT"):
            _walk(value[1], before + text, pumps)
        else:
            text += _letters(kind, value)[:1]
    return text


def recipes(pattern):
    """Pairs of a start and a piece to repeat after it."""
    pumps = set()
    _walk(_parser.parse(pattern.pattern, pattern.flags), "", pumps)
    shapes = {
        each for start, piece in pumps for each in ((start, piece), ("", start + piece), ("", f"{start}{piece} "))
    }
    return sorted(shapes)


def seconds(pattern, method, start, piece, length):
    text = start + piece * (length // len(piece)) + "\0"
    text = text.encode() if isinstance(pattern.pattern, bytes) else text
    began = time.thread_time()
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_VIRTUAL, 1)
        pattern.findall(text) if method == "search" else getattr(pattern, method)(text)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return time.thread_time() - began
    return float("inf")


def growth(pattern, method):
    """The first recipe on which the time grows too fast, with the ratio."""
    for recipe in recipes(pattern):
        if seconds(pattern, method, *recipe, LENGTH) > QUICK:
            short, long = (min(seconds(pattern, method, *recipe, LENGTH * n) for _ in "12") for n in (1, GROWTH))
            if long > short * WORST_RATIO or long == float("inf"):
                return recipe, long / min(max(short, QUICK), 1)
    return None


def _give_up(*_):
    raise TimeoutError


def main(prefix=""):
    signal.signal(signal.SIGVTALRM, _give_up)
    tried = slow = 0
    for place, pattern, method in patterns(prefix):
        tried += 1
        if found := growth(pattern, method):
            slow += 1
            (start, piece), ratio = found
            print(f"{ratio:4.0f}x {place} {method} {pattern.pattern[:90]!r} on {start!r} + {piece!r}...", flush=True)
    print(f"{tried} patterns, {slow} worse than linear")
    return int(slow > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
