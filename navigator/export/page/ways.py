"""A journey as finished text and lines for the page to draw. A file and a live link both word their trips here."""

from collections.abc import Sequence

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import name_of, stop_name
from navigator.export.log import line_text
from navigator.export.page.crossing import figures_of
from navigator.export.page.keys import key_of
from navigator.export.page.proposal import estimate_line, has_a_key, proposal_line
from navigator.export.page.values import Data, lean, rounded, track_data
from navigator.figures import dotted, fuel_used, number, percent, rough_duration
from navigator.players.advice import GOALS
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.tracks import point_at
from navigator.travel.words.totals import extent, sentences, totals


class Ways:
    """Many trips begin alike, so each stage is written once, in `stages`, and a way lists their numbers."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign) -> None:
        self._rulebook = rulebook
        self._campaign = campaign
        self.stages: list[Data] = []
        self._numbers: dict[bytes, int] = {}
        # These two keep each object beside what was written of it, or another could take its id.
        self._ways: dict[int, tuple[Itinerary, Data]] = {}
        self._written: dict[int, tuple[Stage, int]] = {}

    def answer(self, ship: Ship, journeys: Sequence[Itinerary]) -> Data:
        """The journeys that can be flown, in the order given, or else why none can."""
        flyable = [journey for journey in journeys if not journey.refusal]
        if journeys and not flyable:
            return {"problem": self._why_refused(ship, journeys[0])}
        return lean({"ways": [self._way(ship, journey) for journey in flyable if journey.stages]})

    def onward(self, ship: Ship, journey: Itinerary, crossing: Sequence[Stage], end: Location) -> Data:
        """An estimate for a place: the journey to its system, with the crossing from there added."""
        campaign = self._campaign
        way = self._way(ship, journey)
        added = figures_of(crossing)
        hours = way["hours"] + added.hours
        fuel = f"about {number(journey.fuel + added.fuel, 0)} fuel" if journey.fuel + added.fuel else ""
        left = journey.endings.conditions[-1].fuel if journey.endings.conditions else None
        risks = [
            f"{percent(1 - added.survives)} lost" if added.survives < 1 else "",
            f"about {number(added.damage, 0)} damage" if added.damage >= 0.5 else "",
            "short of fuel" if left is not None and left < added.fuel else "",
        ]
        inside = ", ".join(filter(None, risks))
        risk = dotted(totals(journey).risk, inside and f"then, inside the system, {inside}")
        time = f"About {rough_duration(hours)}"
        figures = dotted(time.lower(), fuel, risk and f"⚠ {risk}")
        line = estimate_line(campaign, ship, end, journey.goals[0], figures) if "line" in way else ""
        cautions = [line_text(warning) for stage in crossing for warning in stage.plan.warnings]
        changes = {
            "label": "Estimate",
            "hours": hours,
            "time": time,
            "fuel": fuel,
            "figures": dotted(fuel, extent(journey), totals(journey).roll),
            "risk": risk and f"⚠ {risk}",
            "words": "",
            "stages": [*way["stages"], *map(self._stage, crossing)],
            "cautions": list(dict.fromkeys([*way.get("cautions", ()), *cautions])),
            "line": line,
        }
        return lean(way | changes)

    def _why_refused(self, ship: Ship, journey: Itinerary) -> str:
        """A refusal speaks of one stage as if it were the next, so this says where it is and what would not help."""
        campaign = self._campaign
        refused = [(at, stage) for at, stage in enumerate(journey.stages) if stage.plan.refusal]
        if not refused:  # a lane further on is shut
            return journey.refusal
        at, stage = refused[0]
        start = name_of(campaign, stage.step.start)
        tank = self._rulebook[stage.step.ruleset].tank(campaign, ship)
        if tank and stage.plan.fuel > tank.capacity:
            needed = f"{number(stage.plan.fuel)} {tank.unit} without a stop"
            return f"No route: from {start} it takes {needed}, and a full tank holds {number(tank.capacity)}."
        if not at:
            return stage.plan.refusal
        full = tank and tank.level >= tank.capacity
        refusal = stage.plan.refusal
        return f"No route{', even on a full tank' if full else ''}: it gets as far as {start}. There: {refusal}"

    def _way(self, ship: Ship, journey: Itinerary) -> Data:
        if id(journey) not in self._ways:
            self._ways[id(journey)] = journey, self._way_data(ship, journey)
        return self._ways[id(journey)][1]

    def _way_data(self, ship: Ship, journey: Itinerary) -> Data:
        campaign = self._campaign
        summed = totals(journey)
        goals = journey.goals or (journey.course.goal,)
        warnings = [line_text(line) for stage in journey.stages for line in stage.plan.warnings]
        hazards = {mark.label: 0 for stage in journey.stages for mark in stage.plan.marks if mark.kind == "hazard"}
        cautions = [f"Known hazards: {', '.join(hazards)}"] if hazards else []
        course = journey.course
        proposable = campaign.settings.audience == "players" and not (course.start or course.quarry)
        proposable &= has_a_key(course.end)
        return lean(
            {
                "label": "Fastest, safest" if {"time", "safety"} <= set(goals) else GOALS[goals[0]],
                "goals": goals,
                "hours": journey.endings.likely_hours or journey.hours,
                "time": summed.time,
                "fuel": summed.fuel,
                "figures": dotted(summed.fuel, extent(journey), summed.roll),
                "risk": summed.risk and f"⚠ {summed.risk}",
                "words": sentences(summed.at_latest, summed.sampled),
                "stops": [key_of(hop.target) for hop in journey.hops[:-1] if hop.target],
                "stages": [self._stage(stage) for stage in journey.stages],
                "cautions": list(dict.fromkeys([*cautions, *warnings, *map(line_text, journey.notes)])),
                "line": proposal_line(campaign, ship, journey, goals[0], summed.brief) if proposable else "",
            }
        )

    def _stage(self, stage: Stage) -> int:
        if id(stage) not in self._written:
            data = self._stage_data(stage)
            number = self._numbers.setdefault(msgspec.json.encode(data), len(self.stages))
            self.stages += [data] if number == len(self.stages) else []
            self._written[id(stage)] = stage, number
        return self._written[id(stage)][1]

    def _stage_data(self, stage: Stage) -> Data:
        campaign = self._campaign
        step = stage.step
        ends = dict.fromkeys([stop_name(campaign, step.start, step.end), stop_name(campaign, step.end, step.start)])
        figures = dotted(rough_duration(stage.plan.hours), fuel_used(stage.plan.fuel))
        data: Data = {"title": stage.title, "ends": list(ends), "figures": figures}
        if track := stage.track:
            data["track"] = track_data(track)
            data["marks"] = [
                (mark.kind, mark.label, rounded(mark.point or point_at(track, mark.share))) for mark in stage.plan.marks
            ]
        return lean(data)
