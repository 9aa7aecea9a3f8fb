"""Factions, their territories and craft, and the clouds and hazards between the stars."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Floats, Ints, Polygon
from navigator.campaign.records import Craft, Faction, Record, Region, RegionKind, new_id
from navigator.generate.lanes import Network

_COLOURS = ("#5aa9e6", "#e8705f", "#62c995", "#e6b450", "#b58ae8", "#4fd0d0", "#e884b8", "#a9c95a", "#8b98f0")
_STATES = ("League", "Hegemony", "Compact", "Dominion", "Concord", "Free Worlds", "Union", "Protectorate", "Combine")
_CRAFT = (("picket", 60), ("fighter", 110), ("corvette", 280), ("frigate", 460))
_CLOUDS: tuple[tuple[RegionKind, tuple[str, ...]], ...] = (
    ("nebula", ("Nebula", "Veil")),
    ("storm", ("Maelstrom", "Squalls")),
    ("nebula", ("Cloud", "Shroud")),
    ("dark-matter", ("Shoals", "Abyss")),
    ("nebula", ("Nebula", "Drift")),
)
# A border is drawn round this many systems at most, which stand for the rest.
_SURVEYED = 900


def faction_count(systems: int) -> int:
    return min(max(round(2.4 * math.log10(systems) - 0.6), 1), len(_COLOURS))


def powers(network: Network, capitals: Ints, scale: float, random: Random, words: Iterator[str]) -> list[Record]:
    """A faction for each capital, in their order, then what they own."""
    styles = zip(_COLOURS, random.sample(_STATES, len(capitals)), strict=False)
    factions = [Faction(id=new_id(random), name=f"{next(words)} {state}", colour=colour) for colour, state in styles]
    for rival in range(1, len(factions), 2):
        factions[rival] = replace(factions[rival], hostile_to=(factions[rival - 1].id,))
    owned: list[Record] = [Craft(id=new_id(random), name=f"Pirate {name}", si=si) for name, si in _CRAFT[1:3]]
    for faction, outline in zip(factions, _borders(network, capitals), strict=True):
        if outline is not None:
            shape = _polygon(outline * scale)
            owned.append(
                Region(id=new_id(random), name=faction.name, kind="territory", shape=shape, faction=faction.id)
            )
        flag = faction.name.split()[0]
        owned += [Craft(id=new_id(random), name=f"{flag} {name}", si=si, faction=faction.id) for name, si in _CRAFT]
    return [*factions, *owned]


def clouds(xy: Floats, scale: float, random: Random, words: Iterator[str]) -> Iterator[Region]:
    """Clear of each other and of the first system, where the ship starts."""
    taken = [(xy[0], 0.3)]
    wanted = min(round(len(xy) ** 0.4 / 1.3), 48) if len(xy) > 3 else 0
    for _ in range(wanted * 8):
        star = xy[random.randrange(len(xy))]
        centre = star + np.array([random.uniform(-0.5, 0.5) for _ in star])
        radius = random.uniform(0.55, 1.1) * len(xy) ** 0.36 * 0.3
        if len(taken) > wanted or any(math.dist(centre, other) < 1.7 * (radius + room) for other, room in taken):
            continue
        if (np.hypot(*(xy - star).T) < 2.5).sum() < 4:  # nobody would ever fly through it
            continue
        kind, nouns = _CLOUDS[(len(taken) - 1) % len(_CLOUDS)]
        taken.append((centre, radius))
        outline = centre + _blob(random) * radius * (1 if kind == "nebula" else 0.75)
        name = f"{next(words)} {random.choice(nouns)}"
        yield Region(id=new_id(random), name=name, kind=kind, shape=_polygon(outline * scale))


def _borders(network: Network, capitals: Ints) -> Iterator[Floats | None]:
    """Each system falls to the capital nearest by lane; the farthest quarter stay free."""
    far, _, owner = network.nearest(capitals)
    owner[far > np.quantile(far, 0.72)] = -1
    surveyed = np.union1d(np.arange(min(len(owner), _SURVEYED)), capitals)
    xy = network.xy[surveyed]
    step = math.sqrt(len(owner) / len(surveyed))
    frame = shapely.box(*(xy.min(axis=0) - 9 * step), *(xy.max(axis=0) + 9 * step))
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(xy), extend_to=frame, ordered=True))
    drawn: list[shapely.Polygon] = []
    for capital in capitals:
        held = owner[surveyed] == capital
        near = shapely.union_all(shapely.buffer(shapely.points(xy[held]), 2.4 * step, quad_segs=5)).buffer(-1.6 * step)
        land = near.intersection(shapely.union_all(cells[held])) if len(xy) > 1 else near
        land = land.buffer(-0.42 * step).buffer(0.36 * step)
        pieces = [shapely.Polygon(piece.exterior) for piece in shapely.get_parts(land) if not piece.is_empty]
        pieces = [piece for piece in pieces if not any(piece.intersects(other) for other in drawn)]
        if pieces:
            drawn.append(max(pieces, key=lambda piece: piece.area))
        yield shapely.get_coordinates(drawn[-1].simplify(0.02 * step))[:-1] if pieces else None


def _blob(random: Random) -> Floats:
    turn = np.linspace(0, math.tau, 36, endpoint=False)
    lobes = (
        random.uniform(0.2, 0.5) / waves * np.sin(waves * turn + random.uniform(0, math.tau)) for waves in (2, 3, 5)
    )
    radius = sum(lobes, np.ones_like(turn))
    return np.column_stack([np.cos(turn) * radius, np.sin(turn) * radius])


def _polygon(corners: Floats) -> Polygon:
    return Polygon(tuple((x, y) for x, y in corners.round(3).tolist()))
