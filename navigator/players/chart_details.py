"""The figures that a rule takes from a system's details, such as its starport. They are as secret as those details."""

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.records import Lane, System
from navigator.homebrew.secrets import unshared_behind
from navigator.travel.plan.itinerary import Itinerary

_READS = (*reading("ships", "crewed", "location", "believed"), *reading("log", "told", "until_found"))


def visited(truth: Campaign) -> frozenset[str]:
    """The systems where a crew is or has been, and so has seen for itself. It is empty unless a rule asks."""
    rule = truth.settings.own_rule
    if not (rule and any(field.withheld and field.fill and field.on == "system" for field in rule.fields)):
        return frozenset()
    return truth.derived("systems visited", _READS, lambda: _visited(truth))


def _visited(truth: Campaign) -> frozenset[str]:
    crews = {ship.id: ship for ship in truth.ships.values() if ship.crewed}
    entries = (entry for entry in truth.log.values() if entry.ship in crews and not entry.until_found)
    # A stage's start tells where the crew has been, while its end may be where it has yet to arrive.
    starts = (entry.told.start for entry in entries if entry.told and entry.kind == "stage")
    here = {ship.location.system for ship in crews.values() if not ship.believed}
    return frozenset(here.union(spot.system for spot in starts if spot) - {""})


def unshared_on(truth: Campaign, route: Itinerary) -> list[str]:
    """The names of the details that this route depends on, and that the crew plans without."""
    rule = truth.settings.own_rule
    if not (rule and truth.settings.interstellar == OWN_BETWEEN):
        return []
    seen = visited(truth)
    things = (truth.get(id) for hop in route.hops for id in (hop.lane, hop.target) if id not in seen)
    names = (name for one in things if isinstance(one, System | Lane) for name in unshared_behind(rule, one))
    return list(dict.fromkeys(names))
