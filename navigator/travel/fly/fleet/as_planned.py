"""A stage flown without dice: by a ship on its timetable, or over the last stretch to another ship."""

import dataclasses
from functools import cached_property

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.trips import Result
from navigator.travel.passage import Asking, Passage, Wrapped
from navigator.travel.ruleset import Stage
from navigator.travel.stages.formation import Formation


class AsPlanned(Wrapped, frozen=True, kw_only=True, dict=True):
    stoppable: bool
    burns: bool

    def procedure(self) -> Asking[Result]:
        yield from ()
        return self._result

    @cached_property
    def _result(self) -> Result:
        planned = self.inner.planned()
        halts = tuple(replace(event, effects=(), kind="note") for event in planned.events if event.halt)
        result = Result(
            outcome="done",
            headline=planned.headline if planned.outcome != "success" and planned.headline else "Arrived",
            hours=planned.hours,
            fuel=planned.fuel,
            events=halts,
            pace=planned.pace,
            end=planned.end,
            stoppable=self.stoppable or planned.stoppable,
        )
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
