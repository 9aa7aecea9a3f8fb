"""Random play with several ships, on two campaigns that differ only in secrets which the crew never meets."""

import itertools
from contextlib import suppress
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from navigator.campaign import records
from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Encounter, Lane, Place, Ship, System
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import location_of
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.files.samples import load_sample
from navigator.play import discoveries
from navigator.play.fleet import Fleet
from navigator.play.gate import for_players
from navigator.players.chat import chat_summary
from navigator.rulesets import rulebook
from navigator.travel.fly import encounters
from navigator.travel.stages.upkeep import offered
from tests.play.table import Table

PICK = st.integers(0, 10_000)


def campaign_of(sample, secret):
    """With a second players' ship, and a far system that is all secret."""
    campaign = load_sample(sample)
    crew, edge = campaign.ship, max(system.x for system in campaign.systems.values())
    far = [
        System(id=f"far{n}", name=f"{secret}{n}", known="hidden", x=edge * 9 + n + len(secret), y=0.0) for n in (0, 1)
    ]
    added = [
        replace(crew, id="second", name="Second", notes=secret),
        *far,
        Lane(id="far-lane", a="far0", b="far1", known="hidden", name=secret),
        Ship(id="lurker", name=secret, known="hidden", location=Location(system="far0"), fuel=float(len(secret))),
        Encounter(id="never", name=secret, system="far1"),
        replace(campaign.settings, notes=secret, active_ship=crew.id),
    ]
    campaign.apply(campaign.edit("", added))
    return decode(encode(campaign))


def pick(items, number):
    items = sorted(items, key=lambda item: item.id)
    return items[number % len(items)] if items else None


class Game(RuleBasedStateMachine):
    sample = ""

    def __init__(self):
        super().__init__()
        self.tables = [Table(campaign_of(self.sample, secret)) for secret in ("Alpha", "Omega and more")]
        self.starts = [table.campaign.copy() for table in self.tables]
        self.turns = itertools.count()

    def each(self):
        """Both get the same dice and the same new ids."""
        turn = next(self.turns)
        for table in self.tables:
            table.session.random.seed(turn)
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(records.secrets, "token_bytes", Random(turn).randbytes)
                yield table

    @rule(number=PICK)
    def change_ship(self, number):
        for table in self.each():
            table.session.activate(
                pick((one for one in table.campaign.ships.values() if one.id != "lurker"), number).id
            )

    @rule(number=PICK, inside=st.booleans(), how=st.sampled_from(["roll", "all", "slowly", "plot"]), show=st.booleans())
    def travel(self, number, inside, how, show):
        for table in self.each():
            systems = [one for one in table.campaign.systems.values() if one.known == "charted"]
            here = places_in(table.campaign, table.ship.location.system)
            table.plotter.aim(location_of(pick(here if inside and here else systems, number)))
            table.on_air.show_route(show)
            table.runner.set_play_out(how == "slowly")
            if how == "all":
                table.runner.go("all", confirmed=True)
            elif how != "plot" and table.runner.can_go:
                table.roll()

    @rule(number=PICK)
    def act(self, number):
        for table in self.each():
            open_to = [way for way in offered(rulebook(), table.campaign, table.plotter.ship) if not way[1].unavailable]
            table.plotter.take_action(*open_to[number % len(open_to)])
            if table.runner.can_go:
                table.roll()

    @rule(number=PICK, what=st.sampled_from(["wing", "company", "chase", "timetable", "close"]))
    def handle_the_fleet(self, number, what):
        for table in self.each():
            fleet, campaign = Fleet(table.plotter), table.campaign
            others = [one for one in campaign.ships.values() if one.known == "charted" and one is not table.ship]
            if what == "wing":
                table.session.select([table.ship.id, pick(others, number).id] if others else [])
                fleet.form_wing()
            elif what == "company" and (acts := list(fleet.acts(table.ship))):
                acts[number % len(acts)].run()
            elif what == "chase" and others:
                table.plotter.chase(pick(others, number))
                if table.runner.can_go:
                    table.roll()
            elif what == "timetable" and table.plotter.drafting and not table.plotter.course.quarry:
                fleet.make_timetable()
            elif what == "close":
                lane = pick((one for one in campaign.lanes.values() if one.id != "far-lane"), number)
                table.session.put("Close", replace(lane, closed=Closure(end=campaign.settings.clock + 1 + number % 50)))

    @rule(by=st.sampled_from(["hour", "turn", "event", "arrival", "stop"]))
    def advance(self, by):
        for table in self.each():
            table.runner.stop() if by == "stop" else table.runner.advance(by)

    @rule(known=st.sampled_from(["charted", "detected", None]))
    def answer_cards(self, known):
        for table in self.each():
            if found := discoveries.on_offer(table.campaign, table.ship):
                table.session.apply(discoveries.answered(table.campaign, table.ship, [found[0][0].id], known))
            for met in encounters.waiting(table.campaign)[:1]:
                table.session.apply(encounters.used(table.campaign, met))

    @rule(number=PICK, known=st.sampled_from(["hidden", "detected", "charted"]))
    def edit(self, number, known):
        for table in self.each():
            system = pick((one for one in table.campaign.systems.values() if not one.id.startswith("far")), number)
            rock = Place(id=records.new_id(), system=system.id, square=(float(number % 100), 5.0))
            table.session.put("Edit", replace(system, known=known, notes=str(number)), rock)

    @rule(again=st.booleans())
    def undo(self, again):
        for table in self.each():
            before, undone = table.campaign.copy(), table.session.document.undo_name
            table.session.document.undo()
            if again and undone:
                table.session.document.redo()
                assert table.campaign == before

    @rule()
    def save_and_reopen(self):
        for index, table in enumerate(self.each()):
            table.plotter.clear()
            played, seen = table.campaign.copy(), seen_by_players(table)
            saved = encode(played)
            self.undo_all(index)
            reopened = Table(decode(saved))
            assert reopened.campaign == played
            assert seen_by_players(reopened)[0] == seen[0]
            self.tables[index], self.starts[index] = reopened, played

    @invariant()
    def the_players_cannot_tell_the_two_apart(self):
        first, second = map(seen_by_players, self.tables)
        assert first == second
        assert first[0] == encode(for_players(rulebook(), self.tables[0].campaign).campaign)

    def undo_all(self, index):
        document = self.tables[index].session.document
        while document.undo_name:
            document.undo()
        assert document.campaign == self.starts[index]

    def teardown(self):
        self.undo_all(0)


def seen_by_players(table):
    shown, chat = table.on_air.shown(), ""
    with suppress(NavigatorError):
        chat = table.on_air.for_chat()
    route = chat_summary(shown.campaign, shown.route) if shown.route and shown.route.stages else ""
    players = shown.campaign.copy()
    for name, held in players.tables.items():  # as a hand-out orders them
        players.tables[name] = held if name == "log" else dict(sorted(held.items()))
    return encode(players), route, chat, shown.news, shown.faces, shown.ship


@pytest.mark.parametrize("sample", ["wcrpg", "psiwars", "ffg", "moo3", "brp"])
def test_any_game_undoes_reopens_and_keeps_its_secrets(sample):
    machine = type("Game", (Game,), {"sample": sample})
    run_state_machine_as_test(machine, settings=settings(max_examples=5, stateful_step_count=14, phases=["generate"]))
