"""Small maps for route tests, written out in a line or two."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Place, Settings, Ship, System
from navigator.campaign.trips import Course
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey


def sector(systems, *records, ruleset="jumps", local="wcrpg", dry="", **ship):
    """`systems` maps one-letter names, which are also the ids, to positions. The ship is at the first."""
    stars = [System(id=name, name=name, x=x, y=y, port=name not in dry) for name, (x, y) in systems.items()]
    craft = Ship(**{"id": "ship", "name": "Kestrel", "location": Location(system=stars[0].id), **ship})
    return Campaign(Settings(id="settings", local=local, interstellar=ruleset), [*stars, craft, *records])


def row(names, apart=5.0):
    return {name: (index * apart, 0.0) for index, name in enumerate(names)}


def lane(ends, id="", hours=None, fuel=None, **fields):
    own = {name: value for name, value in (("hours", hours), ("fuel", fuel)) if value is not None}
    return Lane(id=id or ends, a=ends[0], b=ends[1], rules={"jumps": own} if own else {}, **fields)


def chain(names, **fields):
    return [lane(names[index : index + 2], **fields) for index in range(len(names) - 1)]


def place(id, x, y, kind="nav-point", **fields):
    """The id's first letter is its system."""
    return Place(id=id, name=id, system=id[0], kind=kind, square=(float(x), float(y)), **fields)


def at(id, surface=None):
    return Location(system=id[0], place=id if len(id) > 1 else "", surface=surface)


def plan(campaign, end, via=(), **course):
    stops = [at(stop) if isinstance(stop, str) else stop for stop in (*via, end)]
    return plan_journey(rulebook(), campaign, campaign.ship, Course(end=stops[-1], via=tuple(stops[:-1]), **course))


def changed(campaign, id, **fields):
    campaign.apply(campaign.edit("Change", [replace(campaign.get(id), **fields)]))
    return campaign


def passed(journey):
    return "".join(hop.target or "*" for hop in journey.hops)


def kinds(journey):
    return [stage.step.kind for stage in journey.stages]


def three_systems(**ship):
    """A planet in A, 10 squares from the jump to B; 50 squares across B; a planet 20 squares into C."""
    places = [place("A-world", 10, 10, "planet"), place("A-out", 20, 10, "jump-point")]
    places += [
        place("B-in", 10, 50, "jump-point"),
        place("B-out", 60, 50, "jump-point"),
        place("B-base", 10, 60, "base"),
    ]
    places += [place("C-in", 50, 50, "jump-point"), place("C-world", 50, 70, "planet")]
    lanes = [lane("AB", a_point="A-out", b_point="B-in"), lane("BC", a_point="B-out", b_point="C-in")]
    return sector(row("ABC"), *places, *lanes, **{"location": at("A-world", "12N 30E"), **ship})
