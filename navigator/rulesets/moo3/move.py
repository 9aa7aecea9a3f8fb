"""One move between the stars, turn by turn: its plan, its odds and its wormhole rolls."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction

from navigator.campaign.trips import Beat, Event, Line, Result
from navigator.dice.throws import Sum
from navigator.figures import count, duration, number
from navigator.rulesets.moo3 import movement as m
from navigator.rulesets.moo3.fields import Drives, Orders
from navigator.rulesets.moo3.timetable import Crossing, Leg, Timetable, obstacle
from navigator.travel.passage import Asking, Branch, Chance, Mark, Odds, Passage, Plan, roll
from navigator.travel.plan.endings.branching import time_only

WORMHOLE_DIE = Sum(1, len(m.WORMHOLE_RATES), m.WORMHOLE_RATES[0] - 1)
# A longer move marks only every second, fifth, tenth... turn.
_MOST_MARKS, _MOST_TURN_EVENTS = 24, 200


class Move(Passage, frozen=True, kw_only=True):
    legs: tuple[Leg, ...]
    drives: Drives
    orders: Orders
    turn_hours: float
    ends_in_nebula: bool = False  # for a ship that is not native to one
    rough_branches = True

    @property
    def timetable(self) -> Timetable:
        return Timetable(self.legs, self.drives, self.orders)

    @property
    def wormholes(self) -> list[Leg]:
        return [leg for leg in self.legs if leg.via == "wormhole"]

    def flown_at(self, rate: int) -> list[Crossing]:
        return self.timetable.crossings([rate] * len(self.wormholes))

    def plan(self) -> Plan:
        flown = self.flown_at(m.PLANNED_WORMHOLE_RATE)
        turns, values = _turns(flown), _values(flown)
        span = ""
        if self.wormholes:
            fewest, most = (_turns(self.flown_at(m.WORMHOLE_RATES[end])) for end in (0, -1))
            values |= {"fewest_turns": fewest, "most_turns": most}
            span = f" ({fewest:,} to {most:,})" if fewest < most else ""
        figures = [
            Line("Distance", count(round(sum(leg.hexes for leg in self.legs), 2), "hex", "hexes")),
            Line("Turns", f"{turns:,}{span}"),
            Line("Points", number(_points(flown))),
        ]
        if "exit" in values:
            figures.append(Line("Exit", flown[-1].exit))
        refusals = (obstacle(leg.via, leg.working_level, self.drives) for leg in self.legs)
        refusal = next(((leg, why) for leg, why in zip(self.legs, refusals, strict=True) if why), None)
        return Plan(
            hours=turns * self.turn_hours,
            figures=tuple(figures),
            working=tuple(self._working(flown)),
            warnings=tuple(self._warnings()),
            marks=tuple(Mark(_share(flown, turn), f"T{turn}", "turn") for turn in _every(turns, _MOST_MARKS)),
            refusal=f"The ship cannot go{_to(refusal[0])}: {refusal[1]}." if refusal else "",
            values=values,
        )

    def odds(self) -> Odds:
        turns = self.timetable.turns()
        return Odds(
            outcomes=(Chance("Arrives", 1.0, "good"),),
            arrivals=tuple((taken * self.turn_hours, float(chance)) for taken, chance in turns.items()),
            values={"turns": {str(taken): float(chance) for taken, chance in turns.items()}},
        )

    def branches(self) -> list[Branch]:
        return time_only(self)

    def planned(self) -> Result:
        return self._result([m.PLANNED_WORMHOLE_RATE] * len(self.wormholes))

    def procedure(self) -> Asking[Result]:
        rates = []
        for leg in self.wormholes:
            throw = yield from roll(f"Wormhole{_to(leg)}", WORMHOLE_DIE, "points a hex, 4 to 10", told="Wormhole")
            rates.append(throw.value)
        return self._result(rates)

    def _result(self, rates: Sequence[int]) -> Result:
        flown = self.timetable.crossings(rates)
        turns = _turns(flown)
        return Result(
            outcome="success",
            headline=f"Arrived in {count(turns, 'turn')}",
            check=f"Wormhole: {', '.join(map(str, rates))} points a hex" if rates else "",
            hours=self._hour(turns),
            tone="good",
            lines=tuple(self._working(flown)) if rates else (),
            events=tuple(sorted(self._events(flown), key=lambda event: event.hour)),
            pace=self._pace(flown),
            end=flown[-1].arrival,
            stoppable=all(leg.via == "deep-space" for leg in self.legs),
            values=_values(flown),
        )

    def _hour(self, turns: Fraction | int) -> float:
        return float(turns) * self.turn_hours

    def _pace(self, flown: Sequence[Crossing]) -> tuple[Beat, ...]:
        """Turns are counted whole, so the last stretch takes the whole of its turn."""
        turns, starts = _turns(flown), [0.0, *(crossing.leg.share for crossing in flown)]
        beats: list[tuple[Fraction | int, float]] = []
        for crossing, start in zip(flown, starts, strict=False):
            beats += [(crossing.enters, start), (crossing.leaves, crossing.leg.share)]
        beats.pop()
        if turns - 1 > flown[-1].enters:
            beats.append((turns - 1, _share(flown, turns - 1)))
        return tuple(dict.fromkeys(Beat(self._hour(turn), share) for turn, share in [*beats, (turns, 1.0)]))

    def _events(self, flown: Sequence[Crossing]) -> Iterator[Event]:
        for turn in _every(_turns(flown), _MOST_TURN_EVENTS):
            index = _during(flown, turn)
            halt = flown[index].arrival if flown[index].leaves == turn else None
            if flown[index].enters >= turn and index:
                halt = flown[index - 1].arrival
            yield Event(hour=self._hour(turn), text=f"Turn {turn:,} of the move ends", kind="turn", halt=halt)
        for crossing in flown:
            leg = crossing.leg
            if leg.via == "lane" and leg.interdictor:
                text = f"A level {leg.interdictor} interdictor drags on the lane{_to(leg)}"
                told = "Something drags on the lane."
                yield Event(hour=self._hour(crossing.enters), text=text, told=told, sources=leg.sources)
            if crossing is not flown[-1]:
                text = f"Reaches {leg.name}" + (f", exiting {crossing.exit}" if leg.via == "lane" else "")
                yield Event(hour=self._hour(crossing.leaves), text=text, halt=crossing.arrival)

    def _working(self, flown: Sequence[Crossing]) -> Iterator[Line]:
        for drive in dict.fromkeys(crossing.drive for crossing in flown):
            yield Line(f"Level {drive.level} {drive.name}", f"{drive.allowance:,}", "points a turn")
        for crossing in flown:
            leg = crossing.leg
            if crossing.change:
                yield Line("Changing lanes", str(crossing.change), "one engine level")
            elif crossing.waited:
                lost = number((crossing.enters - crossing.ready) * crossing.drive.allowance)
                yield Line(f"Turn {crossing.enters} ends early", "0", f"{lost} points left cannot pay to change lanes")
            why = f"{count(round(leg.hexes, 2), 'hex', 'hexes')} × {number(crossing.rate)}{_reasons(crossing)}"
            title = leg.via.replace("-", " ").capitalize() + _to(leg)
            yield Line(title, number(crossing.points), why, sources=leg.sources)
        yield Line("Turns", f"{_turns(flown):,}", f"{number(flown[-1].leaves)}, counted whole")
        yield Line("A turn", duration(self.turn_hours), house=True)

    def _warnings(self) -> Iterator[Line]:
        for leg in self.legs:
            if leg.via == "lane" and leg.interdictor:
                text = f"Hostile interdictor{f' at {leg.name}' if leg.name else ''}"
                why = f"The lane works {count(leg.interdictor, 'level')} lower."
                yield Line(text, f"level {leg.interdictor}", why, tone="warning", sources=leg.sources)
        if self.ends_in_nebula:
            yield Line("Arrives in a nebula", why="No regular shields in combat there.", tone="warning")


def _to(leg: Leg) -> str:
    return f" to {leg.name}" if leg.name else ""


def _turns(flown: Sequence[Crossing]) -> int:
    return math.ceil(flown[-1].leaves)


def _points(flown: Sequence[Crossing]) -> Fraction:
    return sum((crossing.points + crossing.change for crossing in flown), Fraction(0))


def _values(flown: Sequence[Crossing]) -> dict[str, object]:
    exit = {"exit": flown[-1].exit} if flown[-1].leg.via == "lane" else {}
    return {"points": float(_points(flown)), "turns": _turns(flown), **exit}


def _reasons(crossing: Crossing) -> str:
    leg = crossing.leg
    if leg.via != "lane":
        return ""
    level = f"level {number(leg.level)}" + (" − 1 nebula" if leg.nebula else "")
    level += f" − {leg.interdictor} interdictor" if leg.interdictor else ""
    reasons = [level]
    if crossing.amplified:
        halved = ", halved by dark matter" if leg.dark_matter else ""
        reasons.append(f"amplifier −{m.boost(leg.amplifier, leg.dark_matter)}%{halved}")
    elif crossing.drive.name == m.SYSTEM:
        reasons.append("off-road" if crossing.rate < m.lane_rate(leg.working_level) else "by Star Gate")
    return ": " + "; ".join([*reasons, f"exit {crossing.exit}"])


def _every(turns: int, most: int) -> range:
    """The turns that end on the way: all of them, or a round number apart if there are too many."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if turns <= most * step)
    return range(step, turns, step)


def _during(flown: Sequence[Crossing], turn: int) -> int:
    return bisect_left(flown, Fraction(turn), key=lambda crossing: crossing.leaves)


def _share(flown: Sequence[Crossing], turn: int) -> float:
    """How far along the route the ship is when the turn ends."""
    crossing = flown[index := _during(flown, turn)]
    start = flown[index - 1].leg.share if index else 0.0
    if turn <= crossing.enters:
        return start
    return start + (crossing.leg.share - start) * float((turn - crossing.enters) / (crossing.leaves - crossing.enters))
