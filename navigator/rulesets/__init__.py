"""Each folder here is a ruleset, whose `__init__` names it `RULESET`, and any that go with it `COMPANIONS`."""

import pkgutil
from functools import cache
from importlib import import_module

from navigator.travel.ruleset import Rulebook


@cache
def rulebook() -> Rulebook:
    folders = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__) if found.ispkg]
    rulesets = (one for folder in folders for one in (folder.RULESET, *getattr(folder, "COMPANIONS", ())))
    return Rulebook({ruleset.id: ruleset for ruleset in rulesets})
