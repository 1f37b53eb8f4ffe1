"""Which tasks of a plan wait for which."""

from itertools import groupby

from predispatch.core.patterns import lazy
from predispatch.packet.task import Task

_CODE = lazy(r"`([^`\n]++)`")
_WORD = lazy(r"[\w.-]++")
_NAME = lazy(r"\w\w\.[A-Za-z]|\w_\w|[a-z][A-Z]")


def directly_before(tasks: list[Task], lines: list[str]) -> dict[str, tuple[str, ...]]:
    after: dict[str, tuple[str, ...]] = {}
    previous: tuple[str, ...] = ()
    for _, group in groupby(_in_order(tasks), lambda task: task.id if task.wave is None else task.wave):
        wave = list(group)
        last_to_name: dict[str, str] = {}
        for task in wave:
            # Plans mark tasks as parallel too readily. Two that name the same file or symbol keep their order.
            names = _names("\n".join(lines[task.line - 1 : task.end])) if len(wave) > 1 else []
            after[task.id] = tuple(dict.fromkeys(last_to_name[each] for each in names if each in last_to_name))
            after[task.id] = after[task.id] or previous
            last_to_name.update(dict.fromkeys((*names, task.id), task.id))
        awaited = {name for task in wave for name in after[task.id]}
        previous = tuple(task.id for task in wave if task.id not in awaited)
    return after


def _names(text: str) -> list[str]:
    quoted = [word.strip(".") for span in _CODE.findall(text) for word in _WORD.findall(span.rpartition("/")[2])]
    words = [word.strip(".") for word in _WORD.findall(text)]
    return quoted + [word for word in words if _NAME.search(word) or (word[:1] == "T" and word[1:].isdigit())]


def _in_order(tasks: list[Task]) -> list[Task]:
    """A task that depends on a later one waits for it, out of document order."""
    by_id = {task.id: task for task in tasks}
    placed: dict[str, None] = {}
    entered: set[str] = set()
    pending = [task.id for task in sorted(tasks, key=lambda task: task.wave or 0)[::-1]]
    while pending:
        name = pending[-1]
        if name in entered:
            placed.setdefault(pending.pop())
        else:
            entered.add(name)
            pending += (each for each, _ in reversed(by_id[name].requires) if each in by_id and each not in entered)
    return [by_id[name] for name in placed]
