"""Which terrain a transit meets, and how far along."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.parts.shapes import contains, first_touch
from navigator.campaign.records import Terrain
from navigator.campaign.space.indexes import terrain_in
from navigator.campaign.space.whereabouts import orbit_of, square_of, title_of
from navigator.rulesets.wcrpg.fields import Exposure
from navigator.rulesets.wcrpg.terrain import TABLE, Hazard
from navigator.travel.ruleset import Tick
from navigator.travel.tracks import shares_of


def features_of(campaign: Campaign, system: str) -> list[Terrain]:
    """Its terrain and, unless that has a nebula already, the galaxy's nebula that the system lies in."""
    own = [terrain for terrain in terrain_in(campaign, system) if terrain.kind != "unknown" or not terrain.hazard]
    if system not in campaign.systems or any(terrain.kind == "nebula" for terrain in own):
        return own
    known: dict[tuple[str, float, float], list[Terrain]] = campaign.derived(
        "wcrpg.nebulae", reading("regions", "name", "known", "kind", "shape"), dict
    )
    here = campaign.systems[system]
    if (key := (system, here.x, here.y)) not in known:
        known[key] = [
            Terrain(id=region.id, name=region.name, known=region.known, system=system, kind="nebula")
            for region in sorted(campaign.regions.values(), key=lambda region: (region.known != "charted", region.id))
            if region.kind == "nebula" and contains(region.shape, (here.x, here.y))[0]
        ][:1]
    return own + known[key]


def hazards_on(
    campaign: Campaign, system: str, track: Track | None, ticks: Mapping[str, bool]
) -> tuple[tuple[Hazard, ...], tuple[Tick, ...]]:
    """The terrain that counts, in the order met, and a tick for each feature of the system."""
    hazards, boxes = [], []
    features = sorted(features_of(campaign, system), key=lambda terrain: (terrain.name, terrain.id))
    shares = _shares(track) if track and features else ()
    for terrain in features:
        share = _met(campaign, terrain, track, shares) if track else None
        counts = ticks.get(terrain.id, share is not None or TABLE[terrain.kind].system_wide)
        hazard = hazard_of(terrain, share)
        boxes.append(Tick(terrain.id, hazard.title, counts))
        if counts:
            hazards.append(hazard)
    return tuple(sorted(hazards, key=lambda hazard: 0.5 if hazard.share is None else hazard.share)), tuple(boxes)


def hazard_of(terrain: Terrain, share: float | None = None) -> Hazard:
    name = title_of(terrain) if terrain.known == "detected" else terrain.name
    return Hazard(
        terrain.kind, terrain.id, name, share, terrain.erupting, Exposure.of(terrain).level, without_wave=True
    )


def _shares(track: Track) -> Sequence[float]:
    """Most tracks are one leg, or carry their shares, and this is asked for every crossing that search tries."""
    return (0.0, 1.0) if len(track.points) == 2 else track.shares or shares_of(track).tolist()


def _met(campaign: Campaign, terrain: Terrain, track: Track, shares: Sequence[float]) -> float | None:
    if track.around and terrain.parent != track.around:
        return 0.0 if _holds(campaign, terrain, Location(system=track.system, place=track.around)) else None
    for (a, b), (start, end) in zip(pairwise(track.points), pairwise(shares), strict=False):
        if track.view == "nav":
            along = first_touch(terrain.shape, a, b) if terrain.shape else None
        else:
            along = _enters_band(terrain, a[1], b[1]) if terrain.parent == track.around else None
        if along is not None:
            return min(start + along * (end - start), 1.0)
    return None


def _holds(campaign: Campaign, terrain: Terrain, planet: Location) -> bool:
    """Whether a planet lies in it, and so all of its moons do."""
    square, orbit = square_of(campaign, planet), orbit_of(campaign, planet)
    if square and (campaign.systems[planet.system].model == "nav" or not orbit):
        return bool(terrain.shape and first_touch(terrain.shape, square, square) is not None)
    return bool(orbit and not terrain.parent and _enters_band(terrain, orbit.radius, orbit.radius) is not None)


def _enters_band(terrain: Terrain, start: float, end: float) -> float | None:
    if not terrain.band:
        return None
    # Courses skirt the primary, so only an end that lies within its outer edge meets it.
    inner, outer = 0.0 if terrain.kind in ("corona", "photosphere") else terrain.band.inner, terrain.band.outer
    start, end, inner, outer = (round(radius, 9) for radius in (start, end, inner, outer))
    if min(start, end) > outer or max(start, end) < inner:
        return None
    return 0.0 if start == end else (min(max(start, inner), outer) - start) / (end - start)
