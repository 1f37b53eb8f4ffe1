"""How much of a plan goes into one packet."""

from collections.abc import Sequence
from itertools import groupby

from predispatch.packet.task import Task

SECTION, PLAN = "section", "plan"
UNITS = ("task", SECTION, PLAN)
# A section is known by its first and last task, as in `T004..T009`.
THROUGH = ".."


def as_sections(tasks: list[Task], sections: Sequence[tuple[int, str]]) -> list[Task]:
    """Joins the tasks of each section, which `sections` gives for each task by its line and title."""
    groups = [
        (title, [task for task, _ in group])
        for (_, title), group in groupby(zip(tasks, sections, strict=True), lambda pair: pair[1])
    ]
    owner = {task.id: _id(group) for _, group in groups for task in group}
    return [
        Task(
            _id(group),
            title if len(group) > 1 else group[0].title,
            group[0].line,
            group[-1].end,
            all(task.done for task in group),
            tuple(
                (owner.get(name, name), line)
                for task in group
                for name, line in task.requires
                if owner.get(name) != _id(group)
            ),
            parents=group[0].parents,
        )
        for title, group in groups
    ]


def _id(group: list[Task]) -> str:
    return group[0].id if len(group) == 1 else f"{group[0].id}{THROUGH}{group[-1].id}"
