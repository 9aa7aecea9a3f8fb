"""Systems and lanes sorted into kinds, by what the GM's rule reads of them."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Rule, Scalar
from navigator.campaign.parts.shapes import Ints
from navigator.campaign.records import System
from navigator.campaign.space.indexes import Galaxy
from navigator.rulesets.own import figures
from navigator.rulesets.own.figures import Given

SYSTEMS = reading("systems", "x", "y", "port", "star", "rules", "details", "shared")
LANES = reading("lanes", "kind", "rules", "details", "shared")


class Kinds(NamedTuple):
    """Things sorted by what the rule reads of them."""

    of: Ints  # each one's kind
    names: list[Given]  # each kind's values


def jump_reads(rule: Rule) -> frozenset[str]:
    return figures.read_by(replace(rule.between, refuel=(), avoid="", standoff=""), *rule.tables)


def _sorted(things: Iterable[Any], names_of: Callable[[Any], Given], alike: Callable[[Any], object]) -> Kinds:
    """Those that are `alike` are read only once."""
    seen: dict[object, int] = {}
    kinds: dict[tuple[object, ...], int] = {}
    of, names = [], list[dict[str, Scalar]]()
    for thing in things:
        if (key := thing and alike(thing)) not in seen:
            given = names_of(thing)
            seen[key] = kinds.setdefault(tuple(given.items()), len(kinds))
            names += [given] if seen[key] == len(names) else []
        of.append(seen[key])
    return Kinds(np.array(of, np.intp), names)


def _likeness(rule: Rule, *fields: str) -> Callable[[Any], object]:
    read = attrgetter(*fields, *(("details", "shared") if any(":" in name for name in figures.all_read(rule)) else ()))
    return lambda thing: (read(thing), *thing.rules.get(OWN_BETWEEN, {}).items())


def system_kinds(campaign: Campaign, rule: Rule, nodes: int) -> Kinds:
    read = figures.all_read(rule)

    def names_of(system: System | None) -> Given:
        arriving = {
            name.removeprefix("to_"): value for name, value in figures.system_names(rule, system, "to_").items()
        }
        names = figures.system_names(rule, system) | arriving
        return {name: value for name, value in names.items() if name in read or f"to_{name}" in read}

    def found() -> Kinds:
        systems = [*map(campaign.systems.get, campaign.index(Galaxy).ids), None]
        return _sorted(systems, names_of, _likeness(rule, "port", "star"))

    kinds = campaign.derived("own.systems", SYSTEMS, found, rule)
    return Kinds(np.concatenate([kinds.of[:-1], np.full(nodes + 1 - len(kinds.of), kinds.of[-1])]), kinds.names)


def lane_kinds(campaign: Campaign, rule: Rule) -> Kinds:
    """One more at the end serves the −1 of a leg off the lanes."""

    def found() -> Kinds:
        lanes = [*map(campaign.lanes.get, campaign.index(Galaxy).lane_ids), None]
        return _sorted(lanes, lambda lane: figures.lane_names(rule, lane), _likeness(rule, "kind"))

    return campaign.derived("own.lanes", LANES, found, rule)


def coarser(kinds: Kinds, matters: Callable[[str], bool]) -> Ints:
    """Each thing's kind by only some of its values."""
    keys = [tuple(value for name, value in names.items() if matters(name)) for names in kinds.names]
    firsts = {key: index for index, key in reversed(list(enumerate(keys)))}
    of: Ints = np.array([firsts[key] for key in keys], np.intp)[kinds.of]
    return of
