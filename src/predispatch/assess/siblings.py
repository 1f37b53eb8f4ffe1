"""Which earlier plans of a series are still to be carried out.

People rarely tick boxes, so the tree has to say. A series is worked through in order: the search goes back from the
plan in hand, and ends where the work is found to have landed.
"""

from collections.abc import Callable

from predispatch.assess.shelf import Shelf
from predispatch.claims.bearings import Bearings
from predispatch.claims.changes import stated_changes
from predispatch.claims.reading import Reading
from predispatch.core.change import Action
from predispatch.ground.history import removal
from predispatch.ground.view import Ground
from predispatch.packet.model import Packet, Plan

_FURTHEST = 40
# The search ends after this many plans in a row that are not seen to be pending.
_PATIENCE = 3


def pending_tasks(shelf: Shelf, plan: Plan, ground: Ground, is_finished: Callable[[Packet], bool]) -> list[Reading]:
    """The unfinished tasks of those plans, oldest first, each read against `ground`."""
    pending: list[Reading] = []
    quiet, landed_seen = 0, False
    for path in reversed(shelf.earlier(plan)[-_FURTHEST:]):
        if shelf.plan_if_sound(path) is None:
            continue
        tasks = open_tasks(shelf, path, ground, is_finished)
        landed = has_landed(tasks, ground)
        # A plan that only edits leaves no trace to go by, and counts as pending unless a later one has landed.
        if landed is False or (landed is None and not landed_seen):
            pending = tasks + pending
        quiet, landed_seen = 0 if landed is False else quiet + 1, landed_seen or bool(landed)
        if quiet == _PATIENCE:
            break
    return pending


def open_tasks(shelf: Shelf, path: str, ground: Ground, is_finished: Callable[[Packet], bool]) -> list[Reading]:
    plan = shelf.plan_if_sound(path)
    if plan is None:
        return []
    bearings = Bearings(plan.source, plan.text)
    return [Reading(each, each.blocks, ground, bearings) for each in plan.packets if not is_finished(each)]


def has_landed(tasks: list[Reading], ground: Ground) -> bool | None:
    """Whether their new files are mostly there. None if they make none."""
    if not tasks:
        return True
    changes = [change for each in tasks for change in stated_changes(each)]
    created = {each.path for each in changes if each.action in (Action.CREATE, Action.MOVE) and not each.folder}
    made = {each.path for each in changes if each.action is Action.WRITE and each.certain} | created
    absent = {path for path in made if not ground.exists(path) and removal(ground, path) is None}
    there = created - absent
    return len(there) > len(absent) if there or absent else None
