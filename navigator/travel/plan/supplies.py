"""What a journey leaves: each ship's fuel, the stores, and the point past which the fuel will not get them home."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import in_orbit, name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Course, Line
from navigator.errors import NavigatorError
from navigator.figures import duration, number, percent
from navigator.progress import Progress, unwatched
from navigator.travel.fly.fleet.paths import location_on, stretches_of, up_to
from navigator.travel.fly.fleet.timetables import path_ahead
from navigator.travel.plan.departure import Departure, Planning
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Stage
from navigator.travel.stages import stores
from navigator.travel.stages.formation import wingmen_in
from navigator.travel.tracks import location_at

_MOST_STAGES = 12  # that are searched for the point of no return
_HALVINGS = 9
_SURE = 0.5  # a ship that is less likely than this to arrive is not said to


@dataclass(frozen=True)
class Outlook:
    lines: tuple[Line, ...] = ()
    no_return: tuple[int, float] | None = None  # a stage, and how far along it


def outlook(itinerary: Itinerary, progress: Progress = unwatched) -> Outlook:
    """Worked out when first asked for, which is for a worker to do."""
    if "outlook" not in itinerary.kept:
        departure = itinerary.departure if itinerary.stages else None
        itinerary.kept["outlook"] = _Outlook(departure, itinerary, progress).found() if departure else Outlook()
    found: Outlook = itinerary.kept["outlook"]
    return found


def dangers(itinerary: Itinerary) -> list[Line]:
    """The outlook's gravest lines. They need no search for the point of no return, which is most of its work."""
    if not (itinerary.stages and itinerary.departure):
        return []
    found = itinerary.kept.get("outlook") or _Outlook(itinerary.departure, itinerary, unwatched).found(home=False)
    return [line for line in found.lines if line.tone == "danger"]


class _Outlook:
    def __init__(self, departure: Departure, itinerary: Itinerary, progress: Progress) -> None:
        self._rulebook, self._campaign, self._ship = departure.rulebook, departure.campaign, departure.ship
        self._itinerary, self._progress = itinerary, progress
        self._departure = departure
        self._wing = departure.company
        self._carrier = self._campaign.ships.get(self._ship.aboard or self._ship.home)

    def found(self, *, home: bool = True) -> Outlook:
        mission = home and (self._carrier or self._itinerary.course.via)
        planning = Planning(self._departure, self._itinerary.steps) if mission or self._wing[1:] else None
        flown = [list(self._flown(ship, planning)) for ship in self._wing] if planning else []
        lines = [
            self._fuel_line(ship, states) for ship, states in zip(self._wing, flown, strict=False) if self._wing[1:]
        ]
        turning = self._no_return(flown) if mission else None
        if turning:
            stage = self._itinerary.stages[turning[0]]
            hours = sum(one.plan.hours for one in self._itinerary.stages[: turning[0]]) + stage.plan.hours * turning[1]
            base = title_of(self._carrier) if self._carrier else name_of(self._campaign, self._ship.location)
            why = f"Past it, the fuel will not get them back to {base}."
            lines.append(Line("Point of no return", f"in {duration(hours)}", why, tone="warning"))
        return Outlook((*filter(None, lines), *self._store_lines()), turning)

    def _flown(self, ship: Ship, planning: Planning) -> Iterator[tuple[Ship, Stage]]:
        """The ship before each stage, with that stage as it would fly it. It ends at one that it cannot fly."""
        for stage, company in zip(planning.stages, planning.companies, strict=True):
            if not (own := next((one for one in company if one.id == ship.id), None)):
                return
            passage = next((one.passage for one in wingmen_in(stage) if one.id == ship.id), None)
            if ship.id == self._ship.id:
                yield own, stage
            elif passage:
                yield own, Stage(stage.step, stage.title, passage, stage.track)
            else:
                yield own, self._departure.next_stage((own,), stage.step, self._departure.now).stage or stage

    def _fuel_line(self, ship: Ship, states: list[tuple[Ship, Stage]]) -> Line | None:
        dry = next((index for index, (_, stage) in enumerate(states) if _runs_dry(stage)), None)
        if dry is not None:
            return Line(
                f"{title_of(ship)} runs out of fuel", f"in stage {dry + 1}" if states[1:] else "", tone="danger"
            )
        if any(one.ship == ship.id and one.arrives < _SURE for one in self._itinerary.endings.ships):
            return None  # its chances say more than its fuel does
        last, stage = states[-1]
        last = self._rulebook[stage.step.ruleset].leaves(self._campaign, last, stage)
        tanks = (self._rulebook[one.step.ruleset].tank(self._campaign, last) for _, one in reversed(states))
        tank = next(filter(None, tanks), None)
        return Line(f"{title_of(ship)} arrives with", f"{number(tank.level, 1)} {tank.unit}") if tank else None

    def _store_lines(self) -> Iterator[Line]:
        campaign, stages = self._campaign, self._itinerary.stages
        by_points, steps = self._rulebook.interstellar(campaign).jump_points, self._itinerary.steps
        jumps = sum(stores.jumps_in(step, jump_points=by_points) for step in steps)
        ports = sum(
            stores.ports_in(campaign, step, steps[at + 1 :], journey=not self._departure.action)
            for at, step in enumerate(steps)
        )
        costs: dict[str, float] = defaultdict(float)
        for name, amount in (cost for stage in stages for cost in stage.plan.costs):
            costs[name.casefold()] += amount
        now = campaign.settings.clock
        shortages = {(one.ship, one.store): one for one in self._itinerary.endings.shortages}
        for ship in self._wing:
            after = stores.used(campaign, ship, hours=self._itinerary.hours, jumps=jumps, ports=ports)
            for before, store in zip(stores.carried(campaign, ship), stores.carried(campaign, after), strict=False):
                name = f"{title_of(ship)}: {store.name}" if self._wing[1:] else store.name
                short = shortages.get((ship.id, store.name))
                when = (
                    f"It lasts until {date_of(campaign.settings, now + short.lasts)}." if short and short.lasts else ""
                )
                if (left := store.left - costs.get(store.name.casefold(), 0.0)) < 0:
                    yield Line(f"{name} runs out", f"{number(-left, 1)} short", when, tone="danger")
                elif short:
                    yield Line(f"{name} may run out", percent(short.chance), when, tone="danger")
                elif left != before.left:
                    yield Line(f"{name} left on arrival", number(left, 1))
        carried = {store.name.casefold() for store in self._ship.stores}
        yield from (
            Line(f"Costs, in {name}", number(cost)) for name, cost in costs.items() if cost and name not in carried
        )

    def _no_return(self, flown: list[list[tuple[Ship, Stage]]]) -> tuple[int, float] | None:
        course, hours = self._itinerary.course, 0.0
        comes_home = course.quarry == self._carrier.id if self._carrier else course.end == self._ship.location
        if comes_home and not any(_runs_dry(stage) for states in flown for _, stage in states):
            return None
        for index, planned in enumerate(self._itinerary.stages[:_MOST_STAGES]):
            states = [own[index] for own in flown if index < len(own)]
            if planned.track and not self._gets_home(states, 1.0, hours):
                if not self._gets_home(states, 0.0, hours):
                    return None  # it is behind them already
                near, far = 0.0, 1.0
                for _ in range(0 if planned.step.hops else _HALVINGS):
                    middle = (near + far) / 2
                    near, far = (middle, far) if self._gets_home(states, middle, hours) else (near, middle)
                return index, near
            hours += planned.plan.hours
        return None

    def _gets_home(self, states: list[tuple[Ship, Stage]], share: float, hours: float) -> bool:
        self._progress(0, "Working out the fuel")
        for ship, stage in states:
            step, ruleset = stage.step, self._rulebook[stage.step.ruleset]
            there = step.end if share == 1 else location_at(stage.track, share) if share and stage.track else step.start
            ship = replace(ruleset.burn(self._campaign, ship, stage.plan.fuel * share), location=there, id="")
            try:
                home = Course(end=self._home(hours + stage.plan.hours * share))
                if any(map(_runs_dry, plan_journey(self._rulebook, self._campaign, ship, home).stages)):
                    return False
            except NavigatorError:
                continue  # there is no way back at all, which is not the fuel's doing
        return True

    def _home(self, hours: float) -> Location:
        """A carrier is taken to be where it will be when they turn back."""
        if not self._carrier:
            return in_orbit(self._ship.location)
        hour = self._campaign.settings.clock + hours
        path = list(up_to(path_ahead(self._rulebook, self._campaign, self._carrier), hour))
        return in_orbit(location_on(self._campaign, next(stretches_of(path, hour)), hour))


def _runs_dry(stage: Stage) -> bool:
    return any(mark.kind == "dry" for mark in stage.plan.marks)
