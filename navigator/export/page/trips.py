"""Every trip from where each of the crew's ships is, and how far its fuel goes."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.export.page.crossing import Crosser, arrival_for
from navigator.export.page.keys import key_of
from navigator.export.page.legs import is_small, legs_data
from navigator.export.page.survey import BUDGET, EXTRAS, Answer, Survey
from navigator.export.page.values import Data, lean, track_data
from navigator.export.page.ways import Ways
from navigator.figures import count, number
from navigator.progress import Progress
from navigator.travel.plan.reach import reachable
from navigator.travel.ruleset import Rulebook

_SURVEYING = 0.7  # of the work; the legs are the rest
_SMALL_MAPS_EXTRAS = 4  # times as much, which is mostly enough to plan every place
_OTHERS_SHARE = 0.1
_ABOARD_SHARE = 0.01
_MOST_ESTIMATES = 3_000
_UNCOMPARED = "There was not time to look for a safer way."
_ESTIMATED = (
    "An estimate: the trip to {system}, with the crossing from where it arrives added, as that is today and with every"
    " roll just passed. The GM's program may find a better way in."
)
MOST_SHIPS = 4


def crews_ships(campaign: Campaign) -> list[Ship]:
    """Those whose trips the page gives, the first being the one that it opens on."""
    first = campaign.ship
    own = first if campaign.settings.audience == "gm" else None
    ships = [
        ship
        for ship in campaign.ships.values()
        if ship is own or (ship.crewed and ship.status != "destroyed" and not ship.leader)
    ]
    return sorted(ships, key=lambda ship: (ship is not first, ship.name, ship.id))[:MOST_SHIPS]


def worked_out(rulebook: Rulebook, campaign: Campaign, progress: Progress) -> Data:
    """All that a file can answer, since it has no program to ask."""
    ships = crews_ships(campaign)
    ways = Ways(rulebook, campaign)
    crews = []
    for done, ship in enumerate(ships):

        def part(fraction: float, doing: str, done: int = done) -> None:
            progress(_SURVEYING * (done + fraction) / len(ships), doing)

        # The first ship gets most of the work, and a ship in a hangar the least.
        share = 1 if not done else _ABOARD_SHARE if ship.aboard else _OTHERS_SHARE
        crews.append(survey_data(rulebook, campaign, ship, ways, part, share))

    def rest(fraction: float, doing: str) -> None:
        progress(_SURVEYING + (1 - _SURVEYING) * fraction, doing)

    legs = legs_data(rulebook, campaign, ships[0], rest) if ships else None
    return lean({"stages": ways.stages, "legs": legs}) | {"crews": crews}


def survey_data(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, ways: Ways, progress: Progress, share: float
) -> Data:
    """`share` is how much of the usual work it may do."""
    extras = EXTRAS * (_SMALL_MAPS_EXTRAS if is_small(campaign) else 1)
    answers = Survey(rulebook, campaign, ship, progress).answers(BUDGET * share, extras * share)
    trips = []
    for id, answer in answers.items():
        data = {"problem": answer.problem} if answer.problem else ways.answer(ship, answer.ways)
        trips.append(lean({"to": key_of(id), "assumed": "" if answer.compared else _UNCOMPARED} | data))
    trips += islice(_estimates(rulebook, campaign, ship, answers, ways, progress), round(_MOST_ESTIMATES * share))
    known = len(campaign.systems) + len(campaign.places)
    limit = (
        f"There was not time to work out every trip. These are the {number(len(trips))} nearest and most"
        f" important of {number(known)} destinations."
    )
    reach = _range(rulebook, campaign, ship, lambda _, doing: progress(1.0, doing))
    return {"ship": key_of(ship.id), "limit": limit if len(trips) < known else "", "trips": trips, "range": reach}


def _estimates(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, answers: dict[str, Answer], ways: Ways, progress: Progress
) -> Iterator[Data]:
    """For the places that there was no time to plan. They share the journey to their system."""
    crosser = Crosser(rulebook, campaign, ship)
    for id, answer in answers.items():
        journey = next((one for one in answer.ways if one.stages and not one.refusal), None)
        for place in places_in(campaign, id) if id in campaign.systems else ():
            progress(1.0, "Working out the trips")
            if place.id in answers or id == ship.location.system:
                continue
            end = location_of(place)
            crossing = crosser.stages(arrival_for(rulebook, campaign, ship, journey, end), end) if journey else None
            if journey and crossing is not None:
                assumed = _ESTIMATED.format(system=title_of(campaign.systems[id]))
                yield {"to": key_of(place.id), "assumed": assumed, "ways": [ways.onward(ship, journey, crossing, end)]}
            else:
                where = "across" if journey else "to"
                yield {"to": key_of(place.id), "problem": f"No way was found {where} {title_of(campaign.systems[id])}."}


def _range(rulebook: Rulebook, campaign: Campaign, ship: Ship, progress: Progress) -> Data:
    """How far the fuel aboard goes: the systems within it, and its outline in the ship's own."""
    local, stellar = rulebook.in_use(campaign)
    outline = local.reach(campaign, ship, ship.location)
    data: Data = {"outline": outline and track_data(outline)}
    if not stellar.tank(campaign, ship) or not campaign.systems:
        return lean(data)
    try:
        within = reachable(rulebook, campaign, ship, Course(end=Location()), None, progress)
    except NavigatorError:
        return lean(data)
    ids = campaign.index(Galaxy).ids
    systems = [key_of(ids[slot]) for slot in np.flatnonzero(within).tolist()]
    total = len(campaign.systems)
    reached = "every system" if len(systems) == total else f"{number(len(systems))} of {count(total, 'system')}"
    return lean(data | {"systems": systems, "words": f"What is aboard reaches {reached}"})
