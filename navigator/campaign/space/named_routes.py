"""Lanes that share a name make one route, such as a trade way across the galaxy."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane
from navigator.campaign.space.notable import notable_lanes
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Hop
from navigator.figures import count


class NamedRoute(NamedTuple):
    name: str
    lanes: tuple[str, ...]
    chains: tuple[tuple[str, ...], ...]  # unbroken runs of system ids; there are several if it forks or has a gap
    major: bool


def named_routes(campaign: Campaign) -> dict[str, NamedRoute]:
    """Each route under its name. Major routes come first, and then the longer ones."""

    def gather() -> dict[str, NamedRoute]:
        named = defaultdict[str, list[Lane]](list)
        for lane in [lane for lane in notable_lanes(campaign) if lane.name]:
            named[lane.name.strip()].append(lane)
        routes = [
            NamedRoute(name, tuple(one.id for one in lanes), tuple(_chains(lanes)), _mostly_major(lanes))
            for name, lanes in named.items()
            if name
        ]
        return {one.name: one for one in sorted(routes, key=lambda one: (not one.major, -len(one.lanes), one.name))}

    return campaign.derived("named routes", ["lanes"], gather)


def route_of(campaign: Campaign, lane: Lane) -> NamedRoute | None:
    return named_routes(campaign).get(lane.name.strip())


def the(name: str) -> str:
    """A route's name in a sentence: "the Long Run", but "Harrow's Run" and "Route 9"."""
    first, *rest = name.split()
    if first.casefold() == "the" and rest:
        return " ".join(["the", *rest])
    return name if first.endswith(("'s", "’s")) or name[-1].isdigit() else f"the {name}"


def route_words(campaign: Campaign, hops: Iterable[Hop]) -> str:
    """Such as "the Long Run to Oss, then 2 jumps to Pell". Empty if no hop runs along a named lane."""

    def name_along(hop: Hop) -> str:
        lane = campaign.lanes.get(hop.lane)
        return lane.name.strip() if lane else ""

    moves = (hop for hop in hops if hop.origin != hop.target or not hop.origin)
    runs = [(name, list(run)) for name, run in groupby(moves, name_along)]
    if not any(name for name, _ in runs):
        return ""
    parts = []
    for name, run in runs:
        end = campaign.systems.get(run[-1].target)
        parts.append(f"{the(name) if name else count(len(run), 'jump')} to {title_of(end) if end else 'deep space'}")
    return ", then ".join(parts)


def route_names(campaign: Campaign, hops: Iterable[Hop]) -> str:
    """Up to two named routes that most of the way follows, such as "the Long Run and the Spur"."""
    lanes = (campaign.lanes.get(hop.lane) for hop in hops)
    taken = Counter(name for lane in lanes if lane and (name := lane.name.strip()))
    longest = {name for name, _ in taken.most_common(2)}
    return " and ".join(the(name) for name in taken if name in longest)


def _mostly_major(lanes: list[Lane]) -> bool:
    return 2 * sum(lane.kind == "major" for lane in lanes) >= len(lanes)


def _chains(lanes: list[Lane]) -> Iterator[tuple[str, ...]]:
    onward = defaultdict[str, list[str]](list)
    for lane in lanes:
        onward[lane.a].append(lane.b)
        onward[lane.b].append(lane.a)
    # From the ends first, so that only a loop is begun in its middle.
    for start in sorted(onward, key=lambda id: (len(onward[id]) != 1, len(onward[id]) % 2 == 0)):
        while onward[start]:
            chain = [start]
            while onward[here := chain[-1]]:
                chain.append(onward[here].pop())
                onward[chain[-1]].remove(here)
            yield tuple(chain)
