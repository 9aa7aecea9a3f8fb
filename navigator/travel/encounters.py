"""Who a ship meets: groups drawn from the roster, and encounters that the GM planned."""

from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.records import Craft, Encounter, Ship, new_id
from navigator.campaign.shapes import contains
from navigator.campaign.trips import Flight, Line
from navigator.campaign.whereabouts import galaxy_point, location_of, square_of, title_of
from navigator.travel.logbook import amended, written
from navigator.travel.pace import hour_at
from navigator.travel.tracks import shares_of

SI_MARGIN = 100
_LARGEST_GROUP = 40
_TRIES = 200
# A course within so many squares of a place passes it.
_PASSING = 2.0


def local_roster(campaign: Campaign, ship: Ship) -> list[Craft]:
    """The craft of whoever holds the territory; in neutral space those of no faction; failing those, any."""
    point = galaxy_point(campaign, ship.location)
    territories = (region for region in campaign.regions.values() if region.kind == "territory")
    holders = {region.faction for region in territories if contains(region.shape, point)[0]}
    roster = sorted(campaign.roster.values(), key=lambda craft: craft.id)
    return [c for c in roster if c.faction in holders] or [c for c in roster if not c.faction] or roster


def compose(campaign: Campaign, ship: Ship, random: Random) -> tuple[str, ...]:
    """A group within 100 SI of the ship, or the nearest that the roster allows."""
    roster = local_roster(campaign, ship)
    groups = []
    for _ in range(_TRIES if roster else 0):
        group, total = list[str](), 0
        while (not group or total < ship.si - SI_MARGIN) and len(group) < _LARGEST_GROUP:
            fitting = [craft for craft in roster if total + craft.si <= ship.si + SI_MARGIN]
            craft = random.choice(fitting or roster)
            group.append(craft.id)
            total += craft.si
        if abs(total - ship.si) <= SI_MARGIN:
            return tuple(group)
        groups.append((abs(total - ship.si), tuple(group)))
    return min(groups, default=(0, ()))[1]


def at_random(campaign: Campaign, ship: Ship, when: float, random: Random) -> Encounter:
    group = compose(campaign, ship, random)
    return Encounter(id=new_id(), hour=when, state="met", ship=ship.id, group=group, random=True)


def group_text(campaign: Campaign, encounter: Encounter) -> str:
    tally = Counter(title_of(campaign.roster[id]) for id in encounter.group)
    return ", ".join(name if many == 1 else f"{many} × {name}" for name, many in tally.most_common())


def waiting(campaign: Campaign) -> list[Encounter]:
    """Those met and not yet used or dismissed: planned ones first."""
    met = (encounter for encounter in campaign.encounters.values() if encounter.state == "met")
    return sorted(met, key=lambda encounter: (encounter.random, encounter.hour or 0))


def falls_in(campaign: Campaign, encounter: Encounter, flight: Flight | None) -> float | None:
    """Hours from now until a planned encounter fires, if the ship's stage or the clock brings it."""
    wait = max((encounter.hour or 0) - campaign.settings.clock, 0)
    if not (encounter.place or encounter.system):
        return None if encounter.hour is None else wait
    if not flight or (share := _share_at(campaign, encounter, flight)) is None:
        return None
    hour = hour_at(flight.result, share)
    # With an hour as well, it lies in wait from that hour on.
    return hour - flight.flown if hour is not None and hour - flight.flown >= wait else None


def _share_at(campaign: Campaign, encounter: Encounter, flight: Flight) -> float | None:
    step, track = flight.step, flight.track
    if not encounter.place:
        targets = [hop.target for hop in step.hops]
        if encounter.system in targets[:-1] and track and len(track.points) == len(targets) + 1:
            return float(shares_of(track)[targets.index(encounter.system) + 1])
        if (flight.result.end or step.end).system != encounter.system:
            return None
        return 1.0 if step.start.system != encounter.system else 0.5 if track else None
    if step.end.place == encounter.place != step.start.place:
        return 1.0
    place = campaign.places[encounter.place]
    if not track or track.system != place.system or step.start.place == place.id:
        return None
    shares, stops = shares_of(track), [stop.place for stop in step.via]
    if place.id in stops and len(shares) == len(stops) + 2:
        return float(shares[stops.index(place.id) + 1])
    if track.view == "nav" and (square := square_of(campaign, location_of(place))):
        for (a, b), (before, after) in zip(pairwise(np.array(track.points)), pairwise(shares), strict=True):
            along = float(np.clip(np.dot(square - a, b - a) / (np.dot(b - a, b - a) or 1), 0, 1))
            if np.hypot(*(a + (b - a) * along - square)) <= _PASSING:
                return float(before + (after - before) * along)
    return None


def rerolled(campaign: Campaign, encounter: Encounter, random: Random) -> Edit:
    ship = campaign.ships.get(encounter.ship) or campaign.ship
    group = compose(campaign, ship, random) if ship else ()
    return campaign.edit("Reroll encounter", [replace(encounter, group=group)])


def dismissed(campaign: Campaign, encounters: list[Encounter], name: str = "Dismiss encounter") -> Edit:
    """A planned one is kept, as over, so that its notes are not lost."""
    planned = [replace(encounter, state="over") for encounter in encounters if not encounter.random]
    return campaign.edit(name, planned, [encounter for encounter in encounters if encounter.random])


def used(campaign: Campaign, encounter: Encounter) -> Edit:
    """It happens, and so enters the public log."""
    edit = dismissed(campaign, [encounter], "Use encounter")
    if not (ship := campaign.ships.get(encounter.ship) or campaign.ship):
        return edit
    met = ": ".join(filter(None, [encounter.name, group_text(campaign, encounter)])) or "Unidentified craft"
    entry = written(campaign, ship, campaign.settings.clock, "Encounter", (ship.location, ship.location), met)
    entry = amended(entry, lambda account: replace(account, tone="warning", lines=(Line(met),)))
    return edit.then(campaign.edit("", [replace(entry, notes=encounter.notes)]))
