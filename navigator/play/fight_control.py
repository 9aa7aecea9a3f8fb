"""What the GM does with an open encounter: writing on its sheet, sizing up the other side, and ending it."""

from msgspec.structs import replace

from navigator.campaign.parts.fights import Fight
from navigator.campaign.records import Craft, Encounter
from navigator.dice.throws import Percentile
from navigator.play import fights
from navigator.play.commands import EndEncounter
from navigator.play.runner import TripRunner
from navigator.travel.fly import encounters
from navigator.travel.fly.flights import flight_of


class FightControl:
    def __init__(self, runner: TripRunner) -> None:
        self.runner = runner
        self.session = runner.session

    @property
    def encounter(self) -> Encounter | None:
        """The one whose sheet is on show. If several are open, that of the active ship comes first."""
        campaign = self.session.campaign
        active = campaign.ship.id if campaign.ship else ""
        return min(encounters.going_on(campaign), key=lambda one: one.ship != active, default=None)

    @property
    def can_resume(self) -> bool:
        """Whether any ship that comes through the encounter has a stage to go on with."""
        rulebook = self.session.rulebook
        campaign = self.session.campaign
        encounter = self.encounter
        ours = (row for row in fights.sheet_of(encounter).rows if not row.opposing) if encounter else ()
        ships = (fights.after(rulebook, campaign, row) for row in ours)
        return any(flight_of(ship) and ship.status != "destroyed" for ship in ships)

    def write(self, fight: Fight) -> None:
        """All that is written on one sheet is a single step to undo."""
        if encounter := self.encounter:
            self.session.record(fights.written(self.session.campaign, encounter, fight), ("sheet", encounter.id))

    def write_notes(self, notes: str) -> None:
        if encounter := self.encounter:
            edit = self.session.campaign.edit(fights.WRITING, [replace(encounter, notes=notes)])
            self.session.record(edit, ("sheet", encounter.id))

    def reinforce(self, craft: Craft) -> None:
        if encounter := self.encounter:
            self.write(fights.reinforced(fights.sheet_of(encounter), craft))

    def scan(self, typed: str | None) -> None:
        """Makes the check to size up the other side. If no roll was typed, the program rolls it."""
        session = self.session
        with session.saying_refusals():
            roll = (Percentile().throw(session.random) if typed is None else Percentile().read(typed)).value
            if self.encounter:
                session.record(fights.scanned(session.rulebook, session.campaign, self.encounter, roll))

    def finish(self, *, fly_on: bool) -> None:
        """The ending, the time that it took and the flight that follows are one step to undo."""
        session = self.session
        if not (encounter := self.encounter):
            return
        edit = fights.ended(session.rulebook, session.campaign, encounter)
        fight = fights.sheet_of(encounter)
        holding = tuple(row.ship for row in fight.rows if row.ship)
        self.runner.do(EndEncounter(edit, fight.hours, holding, fly_on=fly_on))
