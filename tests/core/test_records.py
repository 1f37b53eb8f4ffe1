import copy
import dataclasses
import pickle
from dataclasses import FrozenInstanceError, field, replace

import pytest

from predispatch.core.records import frozen
from predispatch.core.validate import validate


@frozen
class Station:
    name: str
    height: float = 0.0
    notes: list = field(default_factory=list, compare=False, repr=False)


@frozen(kw_only=True)
class Gauge(Station):
    serial: str

    def __post_init__(self):
        if not self.serial:
            raise ValueError("no serial")


@frozen(slots=True)
class Reading:
    level: float
    station: Station


@frozen(eq=False)
class Visit:
    seen: dict = field(default_factory=dict, init=False)


def test_arguments_are_taken_as_a_dataclass_takes_them():
    assert dataclasses.astuple(Gauge("pier", serial="7")) == ("pier", 0.0, [], "7")
    assert Station("pier", notes=["old"]).notes == ["old"]
    assert Station("pier").notes is not Station("pier").notes
    for wrong in (lambda: Station(), lambda: Gauge("pier", 1.0, [], "7"), lambda: Visit({})):
        with pytest.raises(TypeError, match="__init__"):
            wrong()


def test_a_subclass_runs_its_own_checks():
    with pytest.raises(ValueError, match="no serial"):
        replace(Gauge("pier", serial="7"), serial="")


def test_records_compare_by_their_fields_and_their_class():
    assert {Station("pier", notes=["a"]), Station("pier"), Station("dock")} == {Station("dock"), Station("pier")}
    assert Station("pier") != Gauge("pier", serial="7")
    assert Visit() != Visit()
    assert repr(Gauge("pier", serial="7")) == "Gauge(name='pier', height=0.0, serial='7')"


@pytest.mark.parametrize("record", [Station("pier"), Reading(1.5, Station("pier"))])
def test_a_record_cannot_change_but_can_be_copied(record):
    name = dataclasses.fields(record)[0].name
    with pytest.raises(FrozenInstanceError):
        setattr(record, name, None)
    with pytest.raises(FrozenInstanceError):
        delattr(record, name)
    assert pickle.loads(pickle.dumps(record)) == copy.copy(record) == record


def test_outside_data_is_validated_into_a_record():
    assert validate(Reading, {"level": "2", "station": {"name": "pier"}}, "x") == Reading(2.0, Station("pier"))
