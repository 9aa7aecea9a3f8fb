"""From routes to lanes: finding the systems that stops name, and making one lane of each pair."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from msgspec.structs import replace

from navigator.campaign.records import Lane, new_id
from navigator.figures import count
from navigator.files.importers.build.draft import Draft, End, Fields, LaneChain, Star, Stop, Vertex
from navigator.files.importers.build.placing import Placing, spacing_of
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read.cells import Cell
from navigator.files.limits import check_counts
from navigator.progress import Progress

_SNAP = 0.1  # of the usual distance between neighbours: how near a line's vertex must be to a system
_MOST_NAMESAKES = 200


@dataclass(slots=True)
class Link:
    a: Star
    b: Star
    fields: Fields


class Joining:
    def __init__(self, draft: Draft, placing: Placing, progress: Progress) -> None:
        self._draft, self._placing = draft, placing
        # With nothing but lanes to go by, their ends are the systems.
        self._makes_systems = not draft.stars and not draft.into.systems
        self.links: dict[object, Link] = {}
        repeats: Counter[str] = Counter()
        for done, route in enumerate(draft.chains):
            if not done % 2000:
                progress(done / len(draft.chains), "Joining lanes")
                check_counts({"lanes": len(self.links), "systems": len(draft.stars)})
            for a, b in self._hops(route):
                repeats[route.where.source] += not self._add(a, b, route.fields) and not route.both_listed
        for source, repeated in (+repeats).items():
            draft.note(Where(source), "a pair of systems joined again is still one lane", count(repeated, "repeat"))

    def _add(self, a: Star, b: Star, fields: Fields) -> bool:
        key = fields.get("id") or ((a.id, b.id) if a.id < b.id else (b.id, a.id))
        if not (link := self.links.get(key)):
            self.links[key] = Link(a, b, fields)
            return True
        first, second = link.fields, fields
        one_way = bool(first.get("one_way") and second.get("one_way")) and link.a is a
        if _rank(second) > _rank(first):
            first = second
        link.fields = first | {"one_way": one_way}
        return False

    def _hops(self, route: LaneChain) -> Iterator[tuple[Star, Star]]:
        stars = self._along_line(route) if route.stops and isinstance(route.stops[0], Vertex) else self._stars(route)
        if len(stars) < 2:
            named = quoted(route.fields["name"]) if route.fields.get("name") else ""
            self._draft.note(route.where, "skipped, as it does not join two systems", named)
        self._draft.hops[route.where.source] += max(len(stars) - 1, 1)
        self._draft.lost_hops[route.where.source] += sum(None in pair for pair in pairwise(stars)) or len(stars) < 2
        for a, b in pairwise(stars):
            if a and a is b:
                self._draft.note(route.where, "skipped a lane from a system to itself", quoted(a.name))
            elif a and b:
                yield a, b

    def _stars(self, route: LaneChain) -> list[Star | None]:
        found = [self._candidates(route.where, stop) for stop in route.stops]
        for at, namesakes in enumerate(found):
            if len(namesakes) > 1:
                beside = [
                    star for others in found[max(at - 1, 0) : at + 2] if others is not namesakes for star in others[:1]
                ]
                found[at] = [min(namesakes[:_MOST_NAMESAKES], key=_distance_from(beside))]
                told = f"{quoted(namesakes[0].name)}, the one at {found[at][0].where.part or 'hand'}"
                self._draft.note(route.where, "several systems have a stop's name, and the nearest was taken", told)
        return [stars[0] if stars else None for stars in found]

    def _candidates(self, where: Where, stop: Stop) -> list[Star]:
        if isinstance(stop, Star | Vertex):
            return [stop] if isinstance(stop, Star) else []
        draft = self._draft
        name, id = (
            stop
            if isinstance(stop, End)
            else (f"{stop.column:02}{stop.row:02}" if isinstance(stop, Cell) else stop, "")
        )
        if self._makes_systems:
            return draft.find(End("", id) if id else name) or [
                draft.add(Star(where, {"name": draft.name(where, name or id)}), [id])
            ]
        if not (found := draft.find(stop)):
            draft.note(where, "skipped a lane to a system that is not on the map", quoted(name or id))
        return found

    def _along_line(self, route: LaneChain) -> list[Star | None]:
        """The systems at a line's vertices. Any other vertex is only a bend."""
        stars = self._placed[0]
        if not stars:
            return []
        slots = self._slots(route, swapped=route.where.source in self._swapped)
        met: list[Star | None] = [stars[slot] for slot, _ in groupby(slot for slot in slots if slot < len(stars))]
        if len(met) > 1 and len(stars) in (slots[0], slots[-1]):
            self._draft.note(route.where, "the line runs on past its last system, and that part was left out")
        return met

    def _slots(self, route: LaneChain, *, swapped: bool) -> list[int]:
        """Which system each vertex is at. One that is at none gets the number of systems."""
        vertices = [stop for stop in route.stops if isinstance(stop, Vertex)]
        _, tree, reach = self._placed
        given = [(y, x) if swapped else (x, y) for _, (x, y) in vertices]
        points = self._placing.to_parsecs(vertices[0].frame, given, route.where)
        return list(tree.query(points, distance_upper_bound=reach)[1].tolist())

    @cached_property
    def _swapped(self) -> set[str]:
        """The files whose lines meet the systems only if they give y first, as web maps often do."""
        lines: dict[str, list[LaneChain]] = defaultdict(list)
        for route in self._draft.chains:
            if route.stops and isinstance(route.stops[0], Vertex):
                lines[route.where.source].append(route)

        def joining(routes: list[LaneChain], *, swapped: bool) -> float:
            sample = routes[:: len(routes) // 50 + 1]
            met = (set(self._slots(route, swapped=swapped)) - {len(self._placed[0])} for route in sample)
            return sum(len(slots) > 1 for slots in met) / len(sample)

        found = {name for name, own in lines.items() if joining(own, swapped=False) < 0.2}
        found = {name for name in found if joining(lines[name], swapped=True) > 0.5}
        for name in sorted(found):
            self._draft.guess(f"The lines of {name} meet the systems only with x and y swapped, and were read so.")
        return found

    @cached_property
    def _placed(self) -> tuple[list[Star], Any, float]:
        from scipy.spatial import KDTree

        stars = [star for star in self._draft.stars if star.at] or self._draft.old_stars
        points = np.array([star.at for star in stars], float).reshape(-1, 2)
        return stars, KDTree(points), _SNAP * spacing_of(points) or 1e-6

    def lanes(self) -> list[Lane]:
        """The new lanes, and those of the campaign that gain a jump point."""
        draft, held = self._draft, self._draft.into.lanes
        points: dict[tuple[str, str], str] = {}
        for gate in draft.gates:
            for target in draft.find(gate.to) or draft.find(gate.to.rpartition("/")[2]):
                points.setdefault((gate.star.id, target.id), gate.place)
        lanes, already = [], 0
        joined = {pair for lane in held.values() for pair in ((lane.a, lane.b), (lane.b, lane.a))}
        for link in self.links.values():
            a, b, old = link.a.id, link.b.id, held.get(link.fields.get("id", ""))
            if old:  # from our own table: whatever that leaves out stays as it is
                own = {old.a: old.a_point, old.b: old.b_point}
                lanes.append(replace(old, a=a, b=b, a_point=own.get(a, ""), b_point=own.get(b, ""), **link.fields))
            elif (a, b) in joined:
                already += 1
            else:
                lanes.append(Lane(a=a, b=b, **{"id": new_id(), **link.fields}))
        if already:
            draft.note(Where(""), "lanes that the campaign already has were left as they are", count(already, "lane"))
        if not draft.gates:
            return lanes
        lanes = [_with_points(lane, points) for lane in lanes]
        lanes += [fitted for lane in held.values() if (fitted := _with_points(lane, points)) != lane]
        used = {point for lane in lanes for point in (lane.a_point, lane.b_point)}
        for gate in draft.gates:
            if gate.place not in used:
                draft.note(gate.where, "no lane on the map leaves by this jump point", f"to {quoted(gate.to)}")
        return lanes


def _with_points(lane: Lane, points: dict[tuple[str, str], str]) -> Lane:
    a_point, b_point = points.get((lane.a, lane.b), ""), points.get((lane.b, lane.a), "")
    return replace(lane, a_point=lane.a_point or a_point, b_point=lane.b_point or b_point)


def _rank(fields: Fields) -> tuple[bool, bool]:
    """Of two routes over one lane, it takes after the one that players know, and then the greater."""
    return fields.get("known", "charted") == "charted", fields.get("kind", "minor") != "minor"


def _distance_from(others: list[Star]) -> Callable[[Star], float]:
    return lambda star: sum(math.dist(star.at, other.at) for other in others if star.at and other.at)
