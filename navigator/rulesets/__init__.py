"""Each folder here is a ruleset, whose `__init__` names it `RULESET`."""

import pkgutil
from functools import cache
from importlib import import_module

from navigator.travel.ruleset import Rulebook


@cache
def rulebook() -> Rulebook:
    folders = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__) if found.ispkg]
    return Rulebook({folder.RULESET.id: folder.RULESET for folder in folders})
