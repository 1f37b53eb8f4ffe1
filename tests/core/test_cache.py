import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from predispatch.core import cache
from predispatch.core.cache import cache_folder, cached


def entries():
    return [path for path in cache_folder().rglob("*") if path.is_file()]


def test_a_value_is_computed_once_for_its_key():
    assert [cached(("a",), lambda: 1), cached(("a",), lambda: 2), cached(("b",), lambda: 3)] == [1, 1, 3]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-3], lambda data: data[:20] + b"x" + data[21:]]
)
def test_a_damaged_entry_is_rebuilt(damage):
    cached(("a",), lambda: "first")
    (entry,) = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [cached(("a",), lambda: "second"), cached(("a",), lambda: "third")] == ["second", "second"]


def test_it_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(cache, "CACHE_BYTES", 256 * 4096)
    for number in range(700):
        cached((number,), list)
    assert 200 < len(entries()) <= 256


def test_concurrent_writers_all_get_whole_values():
    with ThreadPoolExecutor(8) as pool:
        values = list(pool.map(lambda number: cached((number % 3,), lambda: [number % 3] * 50_000), range(60)))
    assert values == [[number % 3] * 50_000 for number in range(60)]


@pytest.mark.parametrize("place", ["off", "/dev/null/nowhere"])
def test_work_goes_on_with_no_cache(monkeypatch, place):
    monkeypatch.setenv("PREDISPATCH_CACHE", place)
    assert [cached(("a",), lambda: 1), cached(("a",), lambda: 2)] == [1, 2]


def test_an_entry_that_is_too_large_pushes_nothing_out(monkeypatch):
    monkeypatch.setattr(cache, "_entry", lambda key: (str(key), cache_folder() / "one" / key[0]))
    cached(("small",), list)
    cached(("large",), lambda: random.Random(0).randbytes(2**21))
    assert [each.name for each in entries()] == ["small"]
