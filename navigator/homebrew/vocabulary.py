"""Where a rule's formulas are, and which names each of them may read."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.fields import Field, fields_of
from navigator.campaign.parts.own_rule import Carrier, Rule
from navigator.homebrew.formulas import A_KM, names_in

S = TypeVar("S", bound=Struct)
Path = tuple[str | int, ...]  # from the rule down to one value, such as ("between", "checks", 0, "target")
Scope = Literal["vessel", "ship", "system", "jump", "transit", "surface", "details", "map"]
Meanings = Mapping[str, str]  # what each name stands for; one that ends in a colon is a function's

SHIP: Meanings = {"hull": "the ship's hull points", "speed": "the ship's top speed, in km an hour"}
SYSTEM: Meanings = {"port": "whether the system has a port", "star": "its star, such as 'yellow'"}
JUMP: Meanings = {
    "distance": "of the jump, in the rule's unit",
    "on_lane": "whether it follows a lane",
    "lane_kind": "'major', 'minor', 'wormhole', or '' off the lanes",
    "to_port": "whether the system arrived at has a port",
    "to_star": "its star",
}
TRANSIT: Meanings = {
    "distance": "of the transit, in the rule's unit",
    "same_body": "whether it stays among one planet and its satellites",
}
SURFACE: Meanings = {"gravity": "of the world, in g", "atmosphere": "such as 'thin'"}
ROLLED: Meanings = {
    "time": "the hours planned for the stage",
    "effect": "by how much the last check beat its target",
    "target": "of this check",
    "amount": "of fuel taken on",
    "gap": "the range, in parsecs, that joins nine in ten of the map's systems",
}
# No field may take one of these names.
BUILT_IN: Meanings = {**SHIP, **SYSTEM, **TRANSIT, **JUMP, **SURFACE, **ROLLED}
# A field may take one of these, and then hides it.
DICE_SHOWN: Meanings = {
    "roll": "what the dice came to, before any modifier",
    "successes": "how many dice of a pool succeeded",
    "extra": "successes, or points, beyond those needed",
    "ones": "how many dice show 1",
    "faces:": "how many dice show that face",
}
WORLD: Meanings = {
    "diameter": "of the world, in km; 0 where the system has no places",
    "gas_giant": "whether the world is a gas giant",
    "leaving": "whether the ship is leaving it, and not arriving",
}
_STORES: Meanings = {"store:": "how much of that store is aboard"}
_WAY: Meanings = {"crosses:": "whether the way crosses such a region, hazard or territory"}
_DETAIL: Meanings = {"detail:": "that detail of the system, from the map"}
_JUMP_DETAILS: Meanings = {"to_detail:": "that detail of the system arrived at", "lane_detail:": "that of the lane"}
MEANINGS: Meanings = {**BUILT_IN, **DICE_SHOWN, **WORLD, **_STORES, **_WAY, **_DETAIL, **_JUMP_DETAILS}

_ABOARD: tuple[Carrier, ...] = ("ship", "campaign", "trip")
_SCOPES: Mapping[Scope, tuple[tuple[Carrier, ...], Meanings]] = {
    "vessel": (("ship", "campaign"), SHIP),
    "ship": (_ABOARD, {**SHIP, **_STORES}),
    "system": ((*_ABOARD, "system"), {**SHIP, **_STORES, **SYSTEM, **_DETAIL}),
    "jump": ((*_ABOARD, "system", "lane"), {**JUMP, **_WAY, **SHIP, **_STORES, **SYSTEM, **_DETAIL, **_JUMP_DETAILS}),
    "transit": ((*_ABOARD, "system"), {**TRANSIT, **_WAY, **SHIP, **_STORES, **SYSTEM, **_DETAIL}),
    "surface": ((*_ABOARD, "system"), {**SURFACE, **SHIP, **_STORES, **SYSTEM, **_DETAIL}),
    "details": ((), _DETAIL),
    "map": ((), {"gap": ROLLED["gap"]}),
}
_OWN_SCOPE: Mapping[str, Scope] = {
    "tank": "vessel",
    "range": "ship",
    "empty_space": "ship",
    "avoid": "system",
    "standoff": "system",
    "launch": "surface",
    "landing": "surface",
}


class FormulaSite(NamedTuple):
    """One formula of a rule."""

    path: Path
    field: Field
    text: str


def sites(value: Struct, path: Path = ()) -> Iterator[FormulaSite]:
    """Every formula that is not empty."""
    for field in fields_of(type(value)):
        held = getattr(value, field.name)
        if field.editor == "formula" and held.strip():
            yield FormulaSite((*path, field.name), field, held)
        elif isinstance(held, Struct):
            yield from sites(held, (*path, field.name))
        elif isinstance(held, tuple):
            for at, item in enumerate(held):
                yield from sites(item, (*path, field.name, at)) if isinstance(item, Struct) else ()


def with_formulas(value: S, change: Callable[[str], str]) -> S:
    """The rule, or a part of one, with `change` applied to each of its formulas."""

    def inside(held: Any) -> Any:
        if isinstance(held, tuple):
            return tuple(map(inside, held))
        return with_formulas(held, change) if isinstance(held, Struct) else held

    fields = ((field, getattr(value, field.name)) for field in fields_of(type(value)))
    return replace(value, **{f.name: change(held) if f.editor == "formula" else inside(held) for f, held in fields})


def names_read(*values: Struct) -> frozenset[str]:
    return names_in([site.text for value in values for site in sites(value)])


def names_at(rule: Rule, path: Path, scope: Scope | None = None) -> dict[str, str]:
    """What the formula at that path may read, with its meaning. A table's scope is that of whatever rolls on it."""
    scope = scope or _scope_at(rule, path)
    carriers, built_in = _SCOPES[scope]
    own = [field for field in rule.fields if field.on in carriers]
    names = {field.name: f"the {field.on}'s {field.title or 'own field'}" for field in own}
    if scope == "jump":
        names |= {f"to_{one.name}": f"{one.label}, of the system arrived at" for one in own if one.on == "system"}
    particular = {name: MEANINGS[name] for name in _particular_names(path)}
    # The rule's own fields come first in the list, and keep their meaning where a name is shared.
    return {**names, **particular, **built_in, **names}


def is_known(name: str, known: Meanings, path: Path) -> bool:
    function, colon, _ = name.partition(":")
    return path[0] != "fields" if name == A_KM else function + colon in known


def takes_dice(path: Path) -> bool:
    """Whether the formula at that path is rolled. The others decide where a ship may go, or what a check needs."""
    if "choices" in path:
        return path[-1] in ("hours", "fuel", "damage", "add", "to")
    if "results" in path or "rows" in path:
        return path[-1] != "when"
    return path[-1] in ("hours", "fuel", "amount", "launch", "landing")


def is_time(path: Path) -> bool:
    return path[-1] in ("hours", "launch", "landing")


def _particular_names(path: Path) -> list[str]:
    """The names that only formulas of this part of a rule have."""
    if "results" in path or "rows" in path or "choices" in path:
        return ["time", *DICE_SHOWN, "effect"]
    if "checks" in path:
        return ["effect", "target"] if path[-1] == "when" else ["effect"]
    if "refuel" in path:
        return [] if path[-1] == "where" or "changes" in path else ["amount"]
    if path[-1] == "standoff":
        return list(WORLD)
    return ["time"] if path[-1] in ("fuel", "amount", "per_day") else []


def _scope_at(rule: Rule, path: Path) -> Scope:
    if path[0] == "fields":
        return "details" if rule.fields[int(path[1])].on in ("system", "lane") else "map"
    if path[0] == "stores":
        return "vessel"
    if "refuel" in path:
        return "ship" if "changes" in path else "system"
    if len(path) == 2 and path[1] in _OWN_SCOPE:
        return _OWN_SCOPE[str(path[1])]
    return "transit" if path[0] == "inside" else "jump"
