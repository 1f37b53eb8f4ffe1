import gc
import importlib
import pkgutil
import re

import pytest

import predispatch
from predispatch.core.patterns import lazy


def test_a_pattern_is_compiled_on_first_use():
    broken = lazy("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")
    assert lazy("ti(de)", re.I).findall("Tide, TIDE") == ["de", "DE"]


def test_every_pattern_in_the_source_compiles():
    """Importing its module does not show that."""
    for module in pkgutil.walk_packages(predispatch.__path__, "predispatch."):
        importlib.import_module(module.name)
    found = [each for each in gc.get_objects() if type(each) is type(lazy("")) and each.pattern != "("]
    assert len(found) > 100
    assert all(each.groups >= 0 for each in found)
