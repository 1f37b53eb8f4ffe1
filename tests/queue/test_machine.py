"""The state machine, under any order of events, against a model of what it promises."""

import itertools
from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from predispatch import Queue, Refused
from predispatch.assess.assessor import Assessor, Options
from predispatch.queue import leases
from predispatch.queue.intake import take_in
from predispatch.queue.reconcile import reconcile
from predispatch.queue.schema import bodies, failures, header, needs, packets
from tests.support.queues import packet, pass_time

NEEDS = {"A": [], "B": ["A"], "C": ["A"], "D": ["B", "C"], "E": []}
OWN = ["KeyError: 'datum'", "KeyError: 'depth'", "KeyError: 'range'"]
OVERLOADED, QUOTA = "API Error: 529 Overloaded", "Credit balance is too low"
keys = st.sampled_from(sorted(NEEDS))


class Machine(RuleBasedStateMachine):
    def __init__(self, queue, intake):
        super().__init__()
        self.queue, self.intake = queue, intake
        emptied = [each.delete() for each in (failures, needs, bodies, packets)]
        queue.database.transaction(lambda each: [*map(each.execute, [*emptied, header.update().values(paused=None)])])
        self.logged = len(queue.log())
        self.states, self.spent = {}, {}
        self.tokens, self.held = [], {}
        self.paused, self.backing_off, self.finished = None, set(), Counter()
        self.add(list("AEB"))

    def due(self):
        free = (key for key in self.states if self.states[key] == "waiting" and key not in self.backing_off)
        return [key for key in free if all(self.states.get(each) == "done" for each in NEEDS[key])]

    def become(self, key, state, fresh=False):
        self.states[key] = state
        self.held = {token: each for token, each in self.held.items() if each != key}
        self.backing_off.discard(key)
        self.spent[key] = [] if fresh else self.spent[key]

    @rule(chosen=st.lists(keys, min_size=1, unique=True))
    def add(self, chosen):
        offers = [each for each in self.intake.offers if each.packet.key in chosen]
        reconcile(self.queue.database, [replace(self.intake, offers=offers)])
        for key in chosen:
            if self.states.get(key, "cancelled") == "cancelled":
                self.become(key, "waiting", fresh=True)

    @rule(times=st.integers(1, 3))
    def claim(self, times):
        for _ in range(times):
            row = leases.claim(self.queue.database, 600)
            assert (row is None) == bool(self.paused or not self.due())
            if row:
                assert row.id in self.due()
                self.become(row.id, "running")
                self.tokens.append(row.lease)
                self.held[row.lease] = row.id

    @precondition(lambda self: self.tokens)
    @rule(back=st.integers(0, 3), output=st.sampled_from([None, None, OVERLOADED, QUOTA, *OWN]))
    def report(self, back, output):
        token = self.tokens[-1 - back % len(self.tokens)]
        key = self.held.get(token)
        with pytest.raises(Refused) if key is None else nullcontext():
            self.queue.fail(token, output) if output else leases.finish(self.queue.database, token, "0" * 40)
        if key is not None:
            self.expect(key, output)

    def expect(self, key, output):
        state = "waiting" if output else "done"
        if output in OWN:
            state = "recut" if output in self.spent[key] else "blocked" if len(self.spent[key]) == 2 else state
        self.spent[key] += [] if output in (OVERLOADED, QUOTA) else [output]
        self.finished[key] += output is None
        self.become(key, state)
        self.backing_off |= {key} if output == OVERLOADED else set()
        self.paused = self.paused or ("quota" if output == QUOTA else None)

    @rule()
    def hours_pass(self):
        pass_time(self.queue.database, 7200)
        for key in [*self.held.values(), *self.backing_off]:
            self.become(key, "waiting")
        self.paused = None if self.paused == "quota" else self.paused

    @rule(key=keys, action=st.sampled_from(["retry", "cancel"]))
    def step_in(self, key, action):
        if key in self.states:
            was = self.states[key]
            with suppress(Refused):
                getattr(self.queue, action)(key)
                assert was != "done"
                self.become(key, "waiting" if action == "retry" else "cancelled", fresh=action == "retry")

    @rule(pause=st.sampled_from([False, False, True]))
    def pause_or_resume(self, pause):
        self.queue.pause() if pause else self.queue.resume()
        self.paused = "person" if pause else None

    @invariant()
    def agrees(self):
        listing = self.queue.list(include_cancelled=True)
        assert {each.id: (each.state, each.attempts) for each in listing.packets} == {
            key: (state, len(self.spent[key])) for key, state in self.states.items()
        }
        assert bool(listing.paused) == bool(self.paused)

    def teardown(self):
        recorded = Counter(each.packet for each in self.queue.log()[self.logged :] if each.action == "done")
        assert recorded == +self.finished
        assert max(recorded.values(), default=0) <= 1


def test_the_queue_keeps_its_promises(repo, db):
    files = itertools.chain.from_iterable(packet(key, requires=NEEDS[key]).items() for key in NEEDS)
    repo.commit({**dict(files), "predispatch.toml": "[queue]\nmax_faults = 99\n"})
    repo.run("assess", "--pin", "packets")
    with Queue(repo.root) as queue:
        assessor = Assessor(queue.repository, Options(at="HEAD"))
        [intake] = take_in(queue.database, assessor, assessor.targets.select([str(repo.root / "packets")]).chosen)
        run_state_machine_as_test(lambda: Machine(queue, intake), settings=settings(max_examples=20))
