"""Who a ship meets: groups drawn from the library of craft, and encounters that the GM planned."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import wing_of
from navigator.campaign.naming.secret_names import STRANGERS
from navigator.campaign.parts.facts import EntryKind, Part
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Craft, Encounter, Place, Ship, new_id
from navigator.campaign.space.whereabouts import galaxy_point, location_of, title_of
from navigator.campaign.trips import Account, Flight
from navigator.travel.fly.logbook import written
from navigator.travel.fly.pace import INSTANT, hour_at, stays_put, whereabouts
from navigator.travel.tracks import shares_of

SI_MARGIN = 100
_LARGEST_GROUP = 40
_TRIES = 200
# A course within so many squares of a place passes it.
PASSING = 2.0


def current_si(ship: Ship) -> int:
    """Its SI less the shields and armor that it has lost."""
    lost = max(ship.full_shields - ship.shields, 0) + max(ship.full_armor - ship.armor, 0)
    return max(ship.si - lost, 0)


def wing_si(campaign: Campaign, ship: Ship) -> int:
    return sum(current_si(one) for one in wing_of(campaign, ship))


def sides(campaign: Campaign, ship: Ship) -> list[tuple[list[Craft], float]]:
    """The craft that might be met together, each with its weight: the locals, traders, and each side's raiders.

    The locals are whoever holds the territory; in neutral space the craft of no faction; failing those, any.
    """
    point = galaxy_point(campaign, ship.location)
    settings = campaign.settings
    territories = (region for region in campaign.regions.values() if region.kind == "territory")
    holders = {
        region.faction
        for region in territories
        if (not region.dates or region.dates.cover(settings.clock)) and contains(region.shape, point)[0]
    }
    roster = sorted((craft for craft in campaign.roster.values() if craft.roams), key=lambda craft: craft.id)
    traders = [craft for craft in roster if not craft.faction]
    locals_ = [craft for craft in roster if craft.faction in holders] or traders or roster
    raiders: dict[str, list[Craft]] = {}
    for craft in roster:
        if craft.faction not in holders and any(
            campaign.hostile(craft.faction, one) for one in holders or [ship.faction]
        ):
            raiders.setdefault(craft.faction, []).append(craft)
    others = [(traders, float(settings.traders)), *((one, settings.raiders / len(raiders)) for one in raiders.values())]
    others = [(side, weight) for side, weight in others if side and weight]
    return [(locals_, max(100 - sum(weight for _, weight in others), 0)), *others] if roster else []


def compose(campaign: Campaign, ship: Ship, random: Random, si: int | None = None) -> tuple[str, ...]:
    """A group of one side, within 100 of its wing's current SI or of `si`; or the nearest that the library allows."""
    si = wing_si(campaign, ship) if si is None else si
    if not (choices := sides(campaign, ship)):
        return ()
    drawn = random.choices([side for side, _ in choices], [weight for _, weight in choices])[0]
    groups = []
    # A side that cannot make up the strength gives way to the locals.
    for roster in [drawn] * _TRIES + [choices[0][0]] * _TRIES:
        group = list[str]()
        total = 0
        while (not group or total < si - SI_MARGIN) and len(group) < _LARGEST_GROUP:
            fitting = [craft for craft in roster if total + craft.si <= si + SI_MARGIN]
            craft = random.choice(fitting or roster)
            group.append(craft.id)
            total += craft.si
        if abs(total - si) <= SI_MARGIN:
            return tuple(group)
        groups.append((abs(total - si), tuple(group)))
    return min(groups)[1]


def at_random(campaign: Campaign, ship: Ship, when: float, random: Random) -> Encounter:
    group = compose(campaign, ship, random)
    system = ship.location.system
    return Encounter(id=new_id(), hour=when, system=system, state="met", ship=ship.id, group=group, random=True)


def craft_name(campaign: Campaign, craft: Craft, *, public: bool = False) -> str:
    """The players cannot tell the craft of a faction that they have not charted."""
    return STRANGERS if public and is_strange(campaign, craft) else title_of(craft)


def group_text(campaign: Campaign, encounter: Encounter, *, public: bool = False) -> str:
    tally = Counter(craft_name(campaign, campaign.roster[id], public=public) for id in encounter.group)
    return ", ".join(name if many == 1 else f"{many} × {name}" for name, many in tally.most_common())


def summary(campaign: Campaign, encounter: Encounter, *, public: bool = False) -> str:
    """The GM's label is never public."""
    if other := campaign.ships.get(encounter.other):
        return title_of(other) if other.known == "charted" or not public else STRANGERS
    name = encounter.shown_as if public else encounter.name or encounter.shown_as
    return ": ".join(filter(None, [name, group_text(campaign, encounter, public=public)])) or STRANGERS


def waiting(campaign: Campaign) -> list[Encounter]:
    """The encounters that were met and are not yet used or dismissed: contacts first, then planned ones."""
    met = (encounter for encounter in campaign.encounters.values() if encounter.state == "met")
    return sorted(met, key=lambda encounter: (not encounter.other, encounter.random, encounter.hour or 0))


def going_on(campaign: Campaign) -> list[Encounter]:
    """The encounters whose sheets are open."""
    return [encounter for encounter in campaign.encounters.values() if encounter.state == "open"]


def falls_in(campaign: Campaign, encounter: Encounter, ship: Ship) -> float | None:
    """Hours from now until a planned encounter fires, if the ship's stage or the clock brings it in time."""
    wait = _first_met(campaign, encounter, ship)
    over = wait is not None and encounter.until is not None and campaign.settings.clock + wait >= encounter.until
    return None if over else wait


def _first_met(campaign: Campaign, encounter: Encounter, ship: Ship) -> float | None:
    wait = max((encounter.hour or 0) - campaign.settings.clock, 0)
    flight = ship.trip and ship.trip.flight
    flight = None if not flight or stays_put(flight) else flight
    # With an hour as well as a place, it lies in wait from that hour on.
    if encounter.hour is not None and _is_at(
        encounter, whereabouts(flight, flight.flown + wait) if flight else ship.location
    ):
        return wait
    if not flight or not (encounter.place or encounter.system):
        return None
    waits = (hour - flight.flown for hour in _passings(campaign, encounter, flight) if hour is not None)
    return min((max(hours, 0) for hours in waits if hours >= wait - INSTANT), default=None)


def _is_at(encounter: Encounter, location: Location) -> bool:
    return location.place == encounter.place if encounter.place else encounter.system in ("", location.system)


def _passings(campaign: Campaign, encounter: Encounter, flight: Flight) -> Iterator[float | None]:
    """The hours at which a stage brings the ship there. One that goes astray comes to where it really ends."""
    step = flight.step
    result = flight.result
    if not _is_at(encounter, step.start):
        yield from (event.hour for event in result.events if event.halt and _is_at(encounter, event.halt))
        if _is_at(encounter, whereabouts(flight, result.hours)):
            yield result.hours
        if encounter.place:
            yield from (
                hour_at(result, share) for share in _shares_near(campaign, campaign.places[encounter.place], flight)
            )
    elif not encounter.place and flight.track and flight.track.system:
        yield hour_at(result, 0.5)  # the ship was in the system already


def _shares_near(campaign: Campaign, place: Place, flight: Flight) -> Iterator[float]:
    if not (track := flight.track) or track.system != place.system:
        return
    shares = shares_of(track)
    stops = [stop.place for stop in flight.step.via]
    if place.id in stops and len(shares) == len(stops) + 2:
        yield float(shares[stops.index(place.id) + 1])
    elif track.view == "nav" and (square := place.square):
        for (a, b), (before, after) in zip(pairwise(np.array(track.points)), pairwise(shares), strict=True):
            along = float(np.clip(np.dot(square - a, b - a) / (np.dot(b - a, b - a) or 1), 0, 1))
            if along and np.hypot(*(a + (b - a) * along - square)) <= PASSING:
                yield float(before + (after - before) * along)


def rerolled(campaign: Campaign, encounter: Encounter, random: Random) -> Edit:
    """Another group, if the library holds one, from where it was met: the ship may have flown on since."""
    ship = campaign.ships.get(encounter.ship) or campaign.ship
    group = encounter.group
    if ship:
        there = replace(ship, location=Location(system=encounter.system)) if encounter.system else ship
        groups = (compose(campaign, there, random) for _ in range(10))
        group = next((other for other in groups if other and sorted(other) != sorted(group)), group)
    return campaign.edit("Reroll encounter", [replace(encounter, group=group)])


def dismissed(campaign: Campaign, encounters: list[Encounter], name: str = "Dismiss encounter") -> Edit:
    """A planned one is kept, as over, so that its notes are not lost."""
    planned = [replace(encounter, state="over") for encounter in encounters if not encounter.random]
    return campaign.edit(name, planned, [encounter for encounter in encounters if encounter.random])


def met_at(campaign: Campaign, encounter: Encounter, ship: Ship) -> tuple[float, Location]:
    """The hour and the place for the log. A trip that is flown all at once leaves its encounters behind it."""
    met = encounter.hour if encounter.random else encounter.met_hour
    when = met if encounter.at and met is not None else campaign.settings.clock
    # A ship that springs one in passing is at a bare square, which would say nothing in the story.
    place = campaign.places.get(encounter.place) if encounter.state == "met" else None
    return when, location_of(place) if place and place.known == "charted" else encounter.at or ship.location


def used(campaign: Campaign, encounter: Encounter) -> Edit:
    """It happens and is over at once, with a line in the public log and no sheet. A sighting needs no more."""
    edit = dismissed(campaign, [encounter], "Use encounter")
    if not (ship := campaign.ships.get(encounter.ship) or campaign.ship):
        return edit
    when, there = met_at(campaign, encounter, ship)
    kind: EntryKind = "contact" if encounter.other else "encounter"
    entry = written(campaign, ship, when, kind.capitalize(), (there, there), "", kind=kind)

    def account(bare: Account, *, public: bool) -> Account:
        names = (craft_name(campaign, campaign.roster[id], public=public) for id in encounter.group)
        parts = [Part(name=name, opposing=True) for name in names]
        parts += [Part(ship=encounter.other, opposing=True)] if encounter.other else []
        label = "" if encounter.other else summary(campaign, encounter, public=public)
        return replace(bare, outcome=label, tone="warning", parts=tuple(parts))

    truth, told = account(entry.account, public=False), entry.told and account(entry.told, public=True)
    return edit.then(campaign.edit("", [replace(entry, truth=truth, told=told, notes=encounter.notes)]))


def is_strange(campaign: Campaign, craft: Craft) -> bool:
    faction = campaign.factions.get(craft.faction)
    return bool(faction and faction.known != "charted")
