"""Seeded random worlds that mix wings, carriers, dates, closures, own hazards, stores, low tanks and moving planets."""

from itertools import accumulate, combinations
from pathlib import Path
from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Closure, Dates
from navigator.campaign.parts.locations import Location, Orbit, orbit_at
from navigator.campaign.parts.motion import Motion
from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Band, Lane, Place, Region, Ship, System, Terrain
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.homebrew.adoption import adopting
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey

RULESETS = ("wcrpg", "plain", "thrust", "psiwars", "ffg", "moo3", "brp", "cepheus", "swn", "pool", "lucky")
_RULE_FILES = {"lucky": str(Path(__file__).parents[1] / "fixtures" / "lucky-rule.toml")}
_TERRAIN = ("dense-dust", "asteroid-belt", "radiation-belt", "diffuse-dust", "corona")


def random_world(ruleset, seed, systems=5):
    """A campaign, and a course from its first system to its last."""
    random = Random(f"{ruleset} {seed}")
    book = rulebook()
    campaign = Campaign(book.settings_for(_RULE_FILES.get(ruleset, ruleset), "settings"))
    between = book.interstellar(campaign)
    grid, size = between.grid
    _put(campaign, replace(campaign.settings, grid=grid, grid_size=size, active_ship="Kestrel"))
    stars = _stars(random, systems, between.spacing)
    lanes = _lanes(random, stars)
    _put(campaign, *stars, *lanes)
    on_nav_maps = book.local(campaign).uses_nav_map(campaign.settings)
    for star in stars:
        if between.jump_points or random.random() < 0.3:
            _put(campaign, *_interior(random, campaign, star, on_nav_maps and random.random() < 0.8))
    _put(campaign, *_in_motion(Random(f"orbits {ruleset} {seed}"), campaign))
    start, end = (_somewhere_in(random, campaign, star) for star in (stars[0], stars[-1]))
    _put(campaign, *_ships(random, start))
    if rule := campaign.settings.own_rule:
        _put(campaign, *adopting(campaign, rule))
    _put(campaign, *[_with_its_rules(random, campaign, ruleset, ship) for ship in list(campaign.ships.values())])
    _put(campaign, *_own_regions(random, stars, lanes, between.spacing))
    course = Course(end=end, lanes_only=ruleset != "cepheus" or random.random() < 0.5)
    _put(campaign, *_dates(random, campaign, course))
    if ruleset in ("pool", "lucky"):  # their rules ask what the way crosses
        _put(campaign, *_nebulae(random, stars, between.spacing))
    return campaign, course


def _put(campaign, *records):
    campaign.apply(campaign.edit("", records))


def _stars(random, systems, spacing):
    """In two rows, so that there are several ways from the first to the last."""
    stars = []
    for n in range(systems):
        x = (n + 1) // 2 * spacing * 0.9 + random.uniform(-0.15, 0.15) * spacing
        y = (n % 2 if 0 < n < systems - 1 else 0.5) * spacing * 0.9 + random.uniform(-0.15, 0.15) * spacing
        name = "ABCDEFGHIJ"[n]
        details = (("Starport", random.choice("AACX")),)
        stars.append(System(id=name, name=name, x=x, y=y, port=n == 0 or random.random() < 0.7, details=details))
    return stars


def _lanes(random, stars):
    pairs = [(a, b) for (m, a), (n, b) in combinations(enumerate(stars), 2) if n - m == 2 or n - m == 1]
    pairs = [pair for pair in pairs if random.random() < 0.9]
    kinds = ("major", "minor", "minor", "wormhole")
    return [Lane(id=a.id + b.id, a=a.id, b=b.id, kind=random.choice(kinds)) for a, b in pairs]


def _interior(random, campaign, star, on_a_nav_map):
    """A world, a base, a jump point for each lane, and up to two hazards."""

    def spot():
        if on_a_nav_map:
            return {"square": (float(random.randint(25, 70)), float(random.randint(25, 70)))}
        return {"orbit": Orbit(random.randint(1, 4), round(random.uniform(0.3, 3), 2))}

    def area():
        if on_a_nav_map:
            return {"shape": Circle((random.uniform(35, 60), random.uniform(35, 60)), random.uniform(4, 14))}
        inner = random.uniform(0.5, 2.5)
        return {"band": Band(inner, inner + 0.2)}

    yield replace(star, model="nav" if on_a_nav_map else "orbits")
    yield Place(id=f"{star.id}-world", name=f"{star.id}-world", system=star.id, kind="planet", **spot())
    if star.port:
        yield Place(id=f"{star.id}-base", name=f"{star.id}-base", system=star.id, kind="base", **spot())
    for lane in [lane for lane in campaign.lanes.values() if star.id in (lane.a, lane.b)]:
        point = Place(
            id=f"{star.id}-{lane.id}", name=f"{star.id}-{lane.id}", system=star.id, kind="jump-point", **spot()
        )
        yield point
        yield replace(lane, **{"a_point" if lane.a == star.id else "b_point": point.id})
    for n in range(random.choice((0, 1, 1, 2))):
        id = f"{star.id}-hazard{n}"
        if random.random() < 0.4:
            yield Terrain(id=id, name=id, system=star.id, hazard=_hazard(random), **area())
        else:
            yield Terrain(id=id, name=id, system=star.id, kind=random.choice(_TERRAIN), **area())
    if random.random() < 0.1:
        yield Terrain(id=f"{star.id}-nebula", system=star.id, kind="nebula")


def _in_motion(random, campaign):
    """Ellipses, and periods as short as a trip, so that a stage planned for the wrong hour comes out wrong."""
    for place in [place for place in campaign.places.values() if place.orbit]:
        motion = Motion(
            period=random.choice((0.5, 4.0, 30.0, None)),
            eccentricity=random.choice((0.0, 0.2, 0.6)),
            periapsis=random.uniform(0, 360),
            retrograde=random.random() < 0.2,
        )
        world = f"{place.system}-world"
        if place.kind == "base" and random.random() < 0.5:
            yield replace(place, parent=world, orbit=orbit_at(random.uniform(0, 360), 300_000.0), motion=motion)
        else:
            orbit = orbit_at(random.uniform(0, 360), place.orbit.radius)
            yield replace(place, orbit=orbit, motion=motion, main=place.id == world and random.random() < 0.5)


def _hazard(random):
    damage = random.choice(("2d6", "3d10", "6d10", "25", "500", ""))
    return Hazard(name="Mines", modifier=random.choice((0, -1, -3)), damage=damage, always=random.random() < 0.4)


def _somewhere_in(random, campaign, star):
    world = f"{star.id}-world"
    if world not in campaign.places:
        return Location(system=star.id)
    return Location(system=star.id, place=world, surface="" if random.random() < 0.2 else None)


def _ships(random, start):
    names = ("Kestrel", "Lark", "Merlin")[: random.choice((1, 2, 2, 3))]
    for name in names:
        shields, armor, hull = random.choice(((200, 200, 200), (20, 10, 30), (0, 0, 25), (40, 0, 12)))
        stores = (
            (Store(name="Air", left=random.choice((1.0, 6.0, 30.0)), per_day=2.0),) if random.random() < 0.4 else ()
        )
        yield Ship(
            id=name,
            name=name,
            crewed=True,
            location=start,
            leader="" if name == names[0] else names[0],
            each_rolls=name == names[0] and random.random() < 0.35,
            speed=random.choice((100.0, 100.0, 80.0)),
            fuel=random.choice((140.0, 140.0, 22.0)),
            berths=1,
            stores=stores,
            shields=shields,
            armor=armor,
            hull=hull,
            full_shields=shields,
            full_armor=armor,
            full_hull=hull,
        )
    if random.random() < 0.3:
        yield Ship(id="Shuttle", name="Shuttle", location=start, aboard=names[-1], shields=0, armor=0, hull=1)


def _with_its_rules(random, campaign, ruleset, ship):
    rules = {
        "wcrpg": {"piloting": random.choice((35, 60, 80)), "engine_damage": random.choice((0, 0, 10))},
        "psiwars": {
            "rating": random.choice((1, 2, 3)),
            "navigation": random.choice((13, 15)),
            "burnt": random.choice((0, 1)),
        },
        "ffg": {"astrogation": random.randint(0, 2), "hyperdrive": random.choice(("working", "working", "damaged"))},
        "thrust": {"thrust": random.choice((0.3, 1.0))} if ruleset == "thrust" else {},
        "brp": {"navigation": random.choice((2, 3)), "sabotage": random.choice((0, 0, 2))},
        "cepheus": {"jump": 2, "tons": random.choice((100, 200)), "engineering": random.choice((0, 2))},
    }.get(ruleset, {})
    key = campaign.settings.interstellar if campaign.settings.own_rule else ruleset
    return replace(ship, rules=ship.rules | {key: ship.rules.get(key, {}) | rules}) if rules else ship


def _own_regions(random, stars, lanes, spacing):
    by_id = {star.id: star for star in stars}
    for lane in random.sample(lanes, min(len(lanes), random.choice((0, 1, 2, 3)))):
        a, b = by_id[lane.a], by_id[lane.b]
        shape = Circle(((a.x + b.x) / 2, (a.y + b.y) / 2), spacing * 0.08)
        yield Region(id=f"over-{lane.id}", name=f"Over {lane.id}", shape=shape, hazard=_hazard(random))


def _nebulae(random, stars, spacing):
    for star in random.sample(stars, 2):
        yield Region(id=f"nebula-{star.id}", kind="nebula", shape=Circle((star.x + spacing / 2, star.y), spacing / 4))


def _dates(random, campaign, course):
    """They fall close to the hours at which the fastest route would come to things, where they matter most."""
    try:
        route = plan_journey(rulebook(), campaign, campaign.ship, course)
    except NavigatorError:
        return
    hours = list(accumulate((stage.plan.hours for stage in route.stages), initial=0.0))

    def span(kind=Dates, **more):
        hour = random.choice(hours) * random.uniform(0.9, 1.25) + random.uniform(0.01, 0.1) * (route.hours or 1)
        start, end = random.choice(((hour, None), (None, hour), (hour, hour + route.hours / 2 + 1)))
        return kind(start=start, end=end, announced=True, **more)

    taken = [campaign.lanes[hop.lane] for hop in route.hops if hop.lane]
    for lane in random.sample(taken, min(len(taken), random.choice((0, 1, 1, 2)))):
        yield replace(lane, closed=span(Closure, reason="Blockade"))
    for area in (*campaign.terrain.values(), *campaign.regions.values()):
        if random.random() < 0.3:
            yield replace(area, dates=span())
    if random.random() < 0.3:
        system = random.choice([hop.target for hop in route.hops if hop.target] or ["A"])
        kind = random.choice(("nova", "supernova", "hypernova"))
        yield Terrain(id="star", name="Doom", system=system, kind=kind, erupting=True, dates=span())
