"""What happens on a voyage, hour by hour."""

from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Beat, Effect, Event, Line, Result, Tone
from navigator.rulesets.psiwars.rolls import TONES
from navigator.rulesets.psiwars.skips import Skip
from navigator.travel.passage import Asking


class Story:
    """A voyage's result, as it unfolds."""

    def __init__(self) -> None:
        self.pace = [Beat(0.0, 0.0)]
        self.events: list[Event] = []
        self.lines: list[Line] = []
        self.check = ""  # how the last roll that mattered went

    @property
    def now(self) -> Beat:
        return self.pace[-1]

    def wait(self, hours: float) -> None:
        self.pace.append(replace(self.now, hour=self.now.hour + hours))

    def refuel(self, hours: float, short: int) -> None:
        """The tank was `short` of full when the voyage began."""
        self.wait(hours)
        self.pace.append(replace(self.now, fuel=-short))
        self.tell("The hyperdrive is refuelled.")

    def tell(self, news: str, *effects: Effect) -> None:
        self.events.append(Event(hour=self.now.hour, text=news, told=news, effects=effects))

    def skip(self, skip: Skip, speed: float, share: float, fuel: int, on_course: bool) -> None:
        """The whole unit of fuel goes with the jump, however little of the skip is flown."""
        start = replace(self.now, fuel=self.now.fuel + fuel)
        self._sighted(skip.leaving)
        self.pace += [start, Beat(start.hour + skip.parsecs / speed, share, start.fuel)]
        for parsecs, system, name in skip.passes if on_course else ():
            hour, there = min(start.hour + parsecs / speed, self.now.hour), Location(system=system)
            self.events.append(Event(hour=hour, text=f"Passes {name} unseen.", sources=(system,), halt=there))
        self._sighted(skip.arriving if on_course else None)

    def lost(self, skip: Skip, outcome: str) -> Asking[Result]:
        critical, end = outcome == "critical-failure", None
        told = "The ship drops out of hyperspace, and not where it should be."
        text = "Lost: " + (
            "in a very distant system, or too close to a danger." if critical else "far from the destination."
        )
        sources: tuple[str, ...] = ()
        if skip.astray:
            where = yield from skip.astray.choose(critical)
            end, text = skip.astray.location(where), f"Lost. {skip.astray.describe(where)}."
            if where.system:
                text, sources = f"{text} Anyone there detects the arrival.", (where.system,)
                told += " It is heading straight for a star!" if where.sunward else ""
        forgotten = Effect(field="psiwars.flown", to=[])
        self.events.append(
            Event(hour=self.now.hour, text=text, told=told, kind="hazard", sources=sources, effects=(forgotten,))
        )
        headline = "Badly lost" if critical else "Lost"
        return replace(self.result(outcome, TONES[outcome], headline), status="lost", end=end)

    def result(self, outcome: str, tone: Tone, headline: str) -> Result:
        return Result(
            outcome=outcome,
            headline=headline,
            check=self.check,
            hours=self.now.hour,
            fuel=self.now.fuel,
            tone=tone,
            lines=tuple(self.lines),
            events=tuple(self.events),
            pace=tuple(self.pace),
        )

    def _sighted(self, line: Line | None) -> None:
        if line:
            self.events.append(
                Event(hour=self.now.hour, text=f"{line.text} {line.value}: {line.why}.", sources=line.sources)
            )
