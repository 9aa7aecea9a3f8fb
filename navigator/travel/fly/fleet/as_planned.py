"""A stage flown without dice: by a ship on its timetable, or over the last stretch to another ship."""

import dataclasses

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.trips import Result
from navigator.travel.fly.fleet.formation import Formation
from navigator.travel.passage import Asking, Passage, Wrapped
from navigator.travel.ruleset import Stage


class AsPlanned(Wrapped, frozen=True, kw_only=True):
    stoppable: bool
    burns: bool

    def procedure(self) -> Asking[Result]:
        yield from ()
        plan = self.inner.plan()
        result = Result(outcome="done", headline="Arrived", hours=plan.hours, fuel=plan.fuel, stoppable=self.stoppable)
        try:
            next(self.inner.procedure())
        except StopIteration as done:  # the rules roll nothing, so they can say where it halts on the way
            halts = tuple(replace(event, effects=(), kind="note") for event in done.value.events if event.halt)
            result = replace(done.value, events=halts) if done.value.status == "ready" else result
        if self.burns:
            return result
        return replace(result, fuel=0.0, pace=tuple(replace(beat, fuel=0.0) for beat in result.pace))


def as_planned(campaign: Campaign, stage: Stage, *, burns: bool) -> Stage:
    """The players' ships burn their fuel in any case, if they fly with it."""

    def planned(passage: Passage, burning: bool) -> Passage:
        return AsPlanned(inner=passage, stoppable=not stage.step.hops, burns=burning)

    if not isinstance(wing := stage.passage, Formation):
        return dataclasses.replace(stage, passage=planned(wing, burns))
    ships = (replace(one, passage=planned(one.passage, burns or campaign.ships[one.id].crewed)) for one in wing.wingmen)
    return dataclasses.replace(stage, passage=replace(wing, inner=planned(wing.inner, burns), wingmen=tuple(ships)))
