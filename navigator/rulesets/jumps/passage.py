"""One jump, or several with nothing to do between them. There is no roll."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Beat, Event, Line, Result
from navigator.figures import count, duration, number
from navigator.travel.passage import Asking, Chance, Mark, Odds, Passage, Plan


class Jump(Struct, frozen=True):
    lane: str
    to: str  # the system's name
    arrival: Location
    hours: float
    fuel: float


class Jumps(Passage, frozen=True):
    jumps: tuple[Jump, ...]
    aboard: float  # fuel
    barred: str = ""  # why a lane cannot be taken

    def plan(self) -> Plan:
        burnt = list(accumulate([jump.fuel for jump in self.jumps]))
        dry = made if (made := bisect_right(burnt, self.aboard + 1e-9)) < len(burnt) else None
        short = ""
        if dry is not None:
            left = self.aboard - (burnt[dry - 1] if dry else 0.0)
            jump = self.jumps[dry]
            short = f"Not enough fuel: the jump to {jump.to} takes {number(jump.fuel)}, and {number(left)} is left."
        return Plan(
            hours=sum([jump.hours for jump in self.jumps]),
            fuel=burnt[-1],
            figures=(Line("Distance", count(len(self.jumps), "jump")),),
            working=tuple(map(_line, self.jumps)),
            marks=() if dry is None else (Mark(dry / len(self.jumps), "Out of fuel", "dry"),),
            refusal=self.barred or short,
            values={"jumps": len(self.jumps)},
        )

    def odds(self) -> Odds:
        return Odds(outcomes=(Chance("Arrives, with no roll", 1.0, "good"),))

    def procedure(self) -> Asking[Result]:
        yield from ()
        pace, events, hours, fuel = [], [], 0.0, 0.0
        for done, jump in enumerate(self.jumps, 1):
            hours, fuel = hours + jump.hours, fuel + jump.fuel
            pace.append(Beat(hours, done / len(self.jumps), fuel))
            if done < len(self.jumps):
                events.append(Event(hour=hours, text=f"Jumps to {jump.to}", told="Completes a jump", halt=jump.arrival))
        return Result(
            outcome="arrived",
            headline="Arrived",
            hours=hours,
            fuel=fuel,
            tone="good",
            events=tuple(events),
            pace=tuple(pace),
        )


def _line(jump: Jump) -> Line:
    return Line(f"Jump to {jump.to}", _figures(jump.hours, jump.fuel), house=True, sources=(jump.lane,))


@lru_cache(maxsize=256)
def _figures(hours: float, fuel: float) -> str:
    return f"{duration(hours)}, {number(fuel)} fuel"
