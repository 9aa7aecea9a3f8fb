"""The trips of the crew's ships, as finished text and lines for the page to draw."""

from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import name_of, stop_name
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.export.log import line_text
from navigator.export.page.proposal import proposal_line
from navigator.export.page.survey import BUDGET, Answer, Survey
from navigator.export.page.values import Data, fuel_text, lean, rounded, track_data
from navigator.figures import duration, number
from navigator.players.advice import GOALS
from navigator.progress import Progress
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.reach import reachable
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.tracks import point_at
from navigator.travel.words.totals import extent, totals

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


class Trips:
    def __init__(self, rulebook: Rulebook, campaign: Campaign, position: Mapping[str, int]) -> None:
        """`position` is each record's place in its list on the page."""
        self._rulebook, self._survey = rulebook, Survey(rulebook, campaign)
        self._campaign = campaign
        self._position = position
        self._system_at = {(system.x, system.y): position[system.id] for system in campaign.systems.values()}
        # Many trips begin alike, so each stage is written once and trips list their numbers.
        self._stages: dict[bytes, int] = {}

    def build(self, progress: Progress) -> Data:
        ships, crews = crews_ships(self._campaign), []
        for done, ship in enumerate(ships):

            def part(fraction: float, doing: str, done: int = done) -> None:
                progress((done + fraction) / len(ships), doing)

            left = len(ships) - done  # the first ship may use more than its share, and what it leaves goes to the rest
            crews.append(self._crew(ship, (BUDGET - self._survey.steps) / (left if done else (left + 1) / 2), part))
        return {"crews": crews, "stages": [msgspec.json.decode(stage) for stage in self._stages]}

    def _crew(self, ship: Ship, budget: float, progress: Progress) -> Data:
        campaign = self._campaign
        answers = self._survey.answers(ship, budget, progress)
        known = len(campaign.systems) + len(campaign.places)
        limit = (
            f"This map is too large to work out every trip. These are the {number(len(answers))} nearest and most"
            f" important of {number(known)} destinations."
        )
        return {
            "ship": self._position[ship.id],
            "from": name_of(campaign, ship.location),
            "limit": limit if len(answers) < known else "",
            "trips": [self._trip(ship, id, answer) for id, answer in answers.items()],
            "range": self._range(ship, lambda _, doing: progress(1.0, doing)),
        }

    def _trip(self, ship: Ship, id: str, answer: Answer) -> Data:
        ways = [self._way(ship, way) for way in answer.ways if way.stages]
        to = {"system" if id in self._campaign.systems else "place": self._position[id]}
        return lean(to | {"ways": ways, "problem": answer.problem, "uncompared": not answer.compared})

    def _way(self, ship: Ship, journey: Itinerary) -> Data:
        campaign, goal = self._campaign, journey.course.goal
        summed = totals(journey)
        figures = ", ".join(filter(None, [summed.time, summed.fuel, summed.verdict.lower(), summed.danger]))
        warnings = [line_text(line) for stage in journey.stages for line in stage.plan.warnings]
        hazards = [mark.label for stage in journey.stages for mark in stage.plan.marks if mark.kind == "hazard"]
        for_players = campaign.settings.audience == "players"
        return lean(
            {
                "label": GOALS[goal],
                "hours": journey.endings.likely_hours or journey.hours,
                "time": summed.time,
                "fuel": summed.fuel,
                "chance": summed.chance,
                "verdict": summed.verdict,
                "danger": summed.danger,
                "words": str(summed),
                "jumps": extent(journey),
                "stops": [self._position[hop.target] for hop in journey.hops[:-1] if hop.target],
                "stages": [self._stage(stage) for stage in journey.stages],
                "hazards": list(dict.fromkeys(hazards)),
                "warnings": list(dict.fromkeys([*warnings, *map(line_text, journey.notes)])),
                "line": proposal_line(campaign, ship, journey, goal, figures) if for_players else "",
            }
        )

    def _stage(self, stage: Stage) -> int:
        campaign, step, plan, track = self._campaign, stage.step, stage.plan, stage.track
        ends = dict.fromkeys([stop_name(campaign, step.start, step.end), stop_name(campaign, step.end, step.start)])
        data: Data = {
            "title": stage.title,
            "ends": list(ends),
            "figures": " · ".join(filter(None, [duration(plan.hours), fuel_text(plan.fuel)])),
        }
        if track:
            data["track"] = self._track(track)
            data["marks"] = [
                (mark.kind, mark.label, rounded(mark.point or point_at(track, mark.share))) for mark in plan.marks
            ]
        return self._stages.setdefault(msgspec.json.encode(lean(data)), len(self._stages))

    def _track(self, track: Track) -> Data:
        """Between the stars, a point that is a system is only its number."""
        data = track_data(track, self._position)
        if track.view == "galaxy":
            data["points"] = [self._system_at.get(point, point) for point in track.points]
        return data

    def _range(self, ship: Ship, progress: Progress) -> dict[str, Any]:
        """How far the fuel aboard goes: the systems within it, and its outline in the ship's own."""
        campaign = self._campaign
        local, stellar = self._rulebook.in_use(campaign)
        outline = local.reach(campaign, ship, ship.location)
        data: Data = {"outline": outline and track_data(outline, self._position)}
        if not (tank := stellar.tank(campaign, ship)) or not campaign.systems:
            return lean(data)
        try:
            within = reachable(self._rulebook, campaign, ship, Course(end=Location()), None, progress)
        except NavigatorError:
            return lean(data)
        ids = campaign.index(Galaxy).ids
        data["systems"] = [self._position[ids[slot]] for slot in np.flatnonzero(within).tolist()]
        data["aboard"] = f"{number(tank.level)} {tank.unit}"
        return lean(data)
