"""Seeded random evenings of missions and fights, under every game. Each step must undo, save, and keep its secrets."""

from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.editing.removal import removal
from navigator.campaign.records import Craft, Encounter, Place, Ship, new_id
from navigator.campaign.space.whereabouts import location_of
from navigator.files.format import decode, encode
from navigator.files.samples import SAMPLES
from navigator.play import fights, library, missions
from navigator.play.fight_control import FightControl
from navigator.play.fight_warnings import warnings
from navigator.play.mission_control import MissionControl
from navigator.players.campaign import players_campaign
from navigator.travel.fly import encounters
from tests.play.table import Table

SECRET = "Xyzzy"


class Evening(Table):
    def __init__(self, sample, seed):
        super().__init__(sample, seed)
        self.pick = Random(seed)
        self.missions = MissionControl(self.on_air)
        self.fights = FightControl(self.runner)
        self.session.put("Add", gnat := Craft(id="gnat", name="Gnat", values={"full_hull": 20}))
        order = library.Commission(gnat, self.ship.location, 2, crewed=True, pilots=["Ash", "Birch"])
        self.session.apply(library.commissioned(self.campaign, order))

    def next_step(self):
        """Something that a GM could do now. What is done before the step is returned is not part of it."""
        mission = missions.in_hand(self.campaign)
        if encounter := self.fights.encounter:
            return self._end(encounter)
        if waiting := encounters.waiting(self.campaign):
            return lambda: self.session.record(fights.opened(self.campaign, waiting[0]))
        if not mission:
            done = list(self.campaign.missions.values())
            return (lambda: self.missions.copy(done[-1])) if done else lambda: self.missions.add("Patrol")
        if mission.state == "preparing" and not mission.things:
            return self._furnish
        steps = {
            "preparing": [self.missions.put_away, self.missions.begin],
            "ready": [self.missions.prepare, self.missions.begin, self._delete_a_ship],
            "active": [self._fly, self._fly, self._fly, self.missions.finish],
        }[mission.state]
        step = self.pick.choice(steps)
        if step == self._fly and not self.runner.flight:
            own = [one for one in map(self.campaign.places.get, mission.things) if one]
            self.plotter.aim(location_of(self.pick.choice(own or list(self.campaign.places.values()))))
        return lambda: step(mission)

    def _furnish(self):
        system = self.ship.location.system or next(iter(self.campaign.systems))
        square = (float(self.pick.randrange(100)), float(self.pick.randrange(100)))
        beacon = Place(id=new_id(), name="Beacon", notes=SECRET, system=system, square=square)
        trap = Encounter(
            id=new_id(), name=SECRET, system=system, hour=self.campaign.settings.clock, group=("gnat",) * 3
        )
        self.session.put("Add", beacon, trap, Ship(id=new_id(), notes=SECRET, location=location_of(beacon)))

    def _delete_a_ship(self, _):
        others = [one for one in self.campaign.ships.values() if not one.crewed]
        self.session.apply(removal(self.campaign, "Delete", others[-1:], self.session.rulebook.schemas))

    def _fly(self, _):
        if self.runner.can_go:
            self.runner.go("all", confirmed=True)
        else:
            self.runner.advance("hour")

    def _end(self, encounter):
        pick = self.pick
        fates = ["", "", "", "", "fled", "destroyed", "ejected"]
        rows = tuple(
            replace(
                row,
                damage=pick.randrange(300),
                fuel=pick.random() * 9,
                fate=pick.choice(fates),
                keep=pick.random() < 0.3,
            )
            for row in encounter.fight.rows
        )
        self.fights.scan(None)
        self.fights.write(replace(self.fights.encounter.fight, rows=rows, hours=pick.choice([0.0, 0.2])))
        warnings(self.session.rulebook, self.campaign, self.fights.encounter)
        return lambda: self.fights.finish(fly_on=pick.random() < 0.7)


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("sample", SAMPLES)
def test_any_evening_of_missions_and_fights_undoes_saves_and_keeps_its_secrets(sample, seed):
    evening = Evening(sample, seed)
    campaign, document = evening.campaign, evening.session.document
    evening.session.players()
    for _ in range(16):
        step = evening.next_step()
        before = campaign.copy()
        step()
        if campaign != before:
            document.undo()
            assert campaign == before
            document.redo()
        assert decode(encode(campaign)) == campaign
        assert evening.session.players() == players_campaign(evening.session.rulebook, campaign)
        assert SECRET.encode() not in encode(evening.session.players())
    assert any(entry.kind == "mission" for entry in campaign.log.values())
    assert not [said for said in evening.said if "refers to" in said]
