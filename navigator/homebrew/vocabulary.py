"""Where a rule's formulas are, and which names each of them may read."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.fields import Field, fields_of
from navigator.campaign.parts.own_rule import Carrier, Rule
from navigator.homebrew.formulas import names_in

S = TypeVar("S", bound=Struct)
Path = tuple[str | int, ...]  # from the rule down to one value, such as ("between", "checks", 0, "target")
Scope = Literal["vessel", "ship", "system", "jump", "transit", "surface", "details", "map"]

SHIP: Mapping[str, str] = {"hull": "the ship's hull points", "speed": "the ship's top speed, in km an hour"}
SYSTEM: Mapping[str, str] = {"port": "whether the system has a port", "star": "its star, such as 'yellow'"}
JUMP: Mapping[str, str] = {
    "distance": "of the jump, in the rule's unit",
    "on_lane": "whether it follows a lane",
    "lane_kind": "'major', 'minor', 'wormhole', or '' off the lanes",
    "to_port": "whether the system arrived at has a port",
    "to_star": "its star",
}
TRANSIT: Mapping[str, str] = {
    "distance": "of the transit, in the rule's unit",
    "same_body": "whether it stays among one planet and its satellites",
}
SURFACE: Mapping[str, str] = {"gravity": "of the world, in g", "atmosphere": "such as 'thin'"}
ROLLED: Mapping[str, str] = {
    "time": "the hours planned for the stage",
    "effect": "by how much the last check beat its target",
    "target": "of this check",
    "amount": "of fuel taken on",
    "gap": "the range, in parsecs, that joins nine in ten of the map's systems",
}
BUILT_IN: Mapping[str, str] = {**SHIP, **SYSTEM, **TRANSIT, **JUMP, **SURFACE, **ROLLED}

_ABOARD: tuple[Carrier, ...] = ("ship", "campaign", "trip")
_SCOPES: Mapping[Scope, tuple[tuple[Carrier, ...], tuple[str, ...]]] = {
    "vessel": (("ship", "campaign"), (*SHIP,)),
    "ship": (_ABOARD, (*SHIP,)),
    "system": ((*_ABOARD, "system"), (*SHIP, *SYSTEM, "detail")),
    "jump": ((*_ABOARD, "system", "lane"), (*JUMP, *SHIP, *SYSTEM, "detail", "to_detail", "lane_detail")),
    "transit": ((*_ABOARD, "system"), (*TRANSIT, *SHIP, *SYSTEM, "detail")),
    "surface": ((*_ABOARD, "system"), (*SURFACE, *SHIP, *SYSTEM, "detail")),
    "details": ((), ("detail",)),
    "map": ((), ("gap",)),
}
_OWN_SCOPE: Mapping[str, Scope] = {
    "tank": "vessel",
    "range": "ship",
    "empty_space": "ship",
    "avoid": "system",
    "launch": "surface",
    "landing": "surface",
}


class Site(NamedTuple):
    """One formula of a rule."""

    path: Path
    field: Field
    text: str


def sites(value: Struct, path: Path = ()) -> Iterator[Site]:
    """Every formula that is not empty."""
    for field in fields_of(type(value)):
        held = getattr(value, field.name)
        if field.editor == "formula" and held.strip():
            yield Site((*path, field.name), field, held)
        elif isinstance(held, Struct):
            yield from sites(held, (*path, field.name))
        elif isinstance(held, tuple):
            for at, item in enumerate(held):
                yield from sites(item, (*path, field.name, at)) if isinstance(item, Struct) else ()


def reworded(value: S, change: Callable[[str], str]) -> S:
    """With each formula changed."""

    def inside(held: Any) -> Any:
        if isinstance(held, tuple):
            return tuple(map(inside, held))
        return reworded(held, change) if isinstance(held, Struct) else held

    fields = ((field, getattr(value, field.name)) for field in fields_of(type(value)))
    return replace(value, **{f.name: change(held) if f.editor == "formula" else inside(held) for f, held in fields})


def names_read(*values: Struct) -> frozenset[str]:
    return names_in([site.text for value in values for site in sites(value)])


def names_at(rule: Rule, path: Path, scope: Scope | None = None) -> list[str]:
    """What the formula at that path may read. A table's scope is that of whatever rolls on it."""
    scope = scope or _scope_at(rule, path)
    carriers, names = _SCOPES[scope]
    own = [field for field in rule.fields if field.on in carriers]
    arrived = [f"to_{field.name}" for field in own if field.on == "system" and scope == "jump"]
    rolled = []
    if "results" in path or "rows" in path:
        rolled = ["time", "effect"]
    elif "checks" in path:
        rolled = ["effect", "target"] if path[-1] == "when" else ["effect"]
    elif "refuel" in path and path[-1] != "where" and "changes" not in path:
        rolled = ["amount"]
    return [*(field.name for field in own), *arrived, *names, *rolled]


def takes_dice(path: Path) -> bool:
    """Whether the formula at that path is rolled. The others decide where a ship may go, or what a check needs."""
    if "results" in path or "rows" in path:
        return path[-1] != "when"
    return path[-1] in ("hours", "fuel", "amount", "launch", "landing")


def _scope_at(rule: Rule, path: Path) -> Scope:
    if path[0] == "fields":
        return "details" if rule.fields[int(path[1])].on in ("system", "lane") else "map"
    if "refuel" in path:
        return "ship" if "changes" in path else "system"
    if len(path) == 2 and path[1] in _OWN_SCOPE:
        return _OWN_SCOPE[str(path[1])]
    return "transit" if path[0] == "inside" else "jump"
