import math
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Band, Terrain
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.files.samples import SAMPLES
from navigator.rulesets.wcrpg.fields import Vessel
from navigator.travel.fly import flights, logbook, pace
from navigator.travel.stages.upkeep import offered, remedies
from navigator.travel.words.entries import account_of
from tests.travel.voyages import RULES, Game, without_new_ids

# Harrow 96x87 to the jump point at 27x27 is 91 squares of 10,000 km. At 100 kps that is 2 h 32 min, for 18 fuel.
GATE, HOURS, FUEL = "Jump to Oss", 910_000 / 360_000, 18
ON_TIME = "20"
BOUND_FOR = {
    "wcrpg": [GATE, "Brannock", "Nav 3", "Bellwether"],
    "psiwars": ["Perdita", "Gannet"],
    "ffg": ["Last Candle", "Marrowfen"],
    "moo3": ["The Loom", "Velum"],
    "brp": ["Third Stone", "Haymarket"],
    "sol": ["Mars", "Luna", "Callisto"],
}


@cache
def busy_sky(name, goal, stages_done):
    """A sample with every other ship under way, and the players' ship some stages into a journey."""
    game = Game(name)
    for other in list(game.campaign.ships.values()):
        if not other.crewed:
            with suppress(NavigatorError):  # not every one has the range
                game.set_out(game.ship.location, ship=other)
    for _ in range(stages_done):
        before = game.campaign.copy()
        game.set_out(goal)
        game.finish()
        if not game.ship.trip:
            return before
    return game.campaign


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=15)
@given(
    pick=st.integers(0, 11),
    seed=st.integers(0, 10_000),
    splits=st.lists(st.one_of(st.floats(0, 0.6), st.sampled_from(["event", "hour", "reopen"])), max_size=8),
)
def test_any_way_of_splitting_a_stage_ends_as_flying_it_at_once(name, pick, seed, splits):
    goal = BOUND_FOR[name][pick % len(BOUND_FOR[name])]
    start = busy_sky(name, goal, pick % 3)
    whole, pieces = Game(start.copy(), seed), Game(start.copy(), seed)
    for game in (whole, pieces):
        game.set_out(goal)
    whole.finish()
    for split in splits:
        if not (flight := pieces.flight):
            break
        if split == "reopen":
            pieces.campaign = decode(encode(pieces.campaign))
        elif split in ("event", "hour"):
            pieces.advance(pace.next_event(flight) - flight.flown if split == "event" else 1)
        else:
            pieces.advance(split * flight.result.hours)
    pieces.finish()
    assert without_new_ids(pieces.campaign, start) == without_new_ids(whole.campaign, start)


def told(game):
    players = game.players
    return [account_of(players, entry) for entry in players.log.values()]


def test_a_refuel_of_whole_units_is_not_rounded_away_hour_by_hour():
    game = Game("psiwars")
    hyperdrive = RULES["psiwars"]
    full = hyperdrive.tank(game.campaign, game.ship).level
    game.put(hyperdrive.burn(game.campaign, game.ship, 1))
    game.act("refuel")
    while game.flight:
        game.advance(1)
    assert hyperdrive.tank(game.campaign, game.ship).level == full


def test_a_flight_through_a_hidden_hazard_strikes_where_it_lies_and_does_not_name_it():
    game = Game()
    game.put(game.named("The Lash"), name="Secret Shoal", kind="asteroid-belt", shape=Circle((61.5, 57.0), 2.0))
    game.set_out(GATE, "60")
    whole = game.flight.result.hours
    game.advance(0.45 * whole, halting=False)
    assert game.ship.shields == 300
    game.advance(0.1 * whole, halting=False)  # the shoal lies halfway
    assert game.ship.shields < 300
    game.finish()
    assert any("Secret Shoal" in line.text for line in account_of(game.campaign, game.entry).lines)
    assert any("damage" in line.text for line in told(game)[-1].lines)
    assert b"Secret Shoal" not in encode(game.players)
    assert game.named("Secret Shoal").id.encode() not in encode(game.players)


def test_stopping_pays_only_for_the_part_flown():
    game = Game()
    game.set_out(GATE, ON_TIME)
    game.advance(HOURS / 4)
    game.stop()
    assert (game.ship.fuel, game.clock) == pytest.approx((140 - FUEL / 4, 14 + HOURS / 4))
    assert game.ship.location.square == pytest.approx((96 - 69 / 4, 87 - 60 / 4))
    assert (game.ship.status, game.ship.trip) == ("ready", None)
    assert (game.entry.truth.outcome, game.entry.told.outcome) == ("Stopped short", "Stopped short")


def test_a_ship_in_a_lane_can_stop_only_at_the_next_system():
    game = Game("moo3")
    game.set_out("The Loom")
    game.advance(1)
    stop = flights.at_next_stop(RULES, game.campaign, game.ship)
    assert pace.soonest_stop(game.flight) > game.flight.flown
    assert stop.location.system == game.flight.step.hops[0].target


def test_the_players_learn_a_trips_fate_only_by_flying_it():
    accounts = []
    for roll in (ON_TIME, "99"):
        game = Game()
        game.set_out(GATE, roll)
        accounts.append(replace(game.entry.told, roll="", lines=()))
    assert accounts[0] == accounts[1]
    assert accounts[1].outcome == logbook.UNDER_WAY
    game.finish()
    assert (game.entry.told.outcome, game.entry.told.roll) == ("Arrived 2 h 32 min late", "99")
    assert game.entry.told.check == "Piloting Check failed critically by 31"


def test_an_overruled_refusal_stays_in_the_gms_account():
    game = Game()
    game.put(game.ship, location=game.at(GATE), fuel=0.0)
    game.set_out("Oss")
    game.finish()
    assert game.entry.truth.lines[0].text == "Overruled by the GM"
    assert (told(game)[-1].origin, told(game)[-1].destination) == ("Veyra", "Oss")
    assert b"verrule" not in encode(game.players)
    assert b"Not enough fuel" not in encode(game.players)


def test_a_trip_to_a_hidden_place_and_on_from_it_never_names_it():
    game = Game()
    for goal in ("Rook's Nest", "Nav 2"):
        game.set_out(goal, ON_TIME)
        game.finish()
    assert [(one.origin, one.destination) for one in told(game)] == [("Harrow", "Veyra"), ("Veyra", "Nav 2")]
    assert b"Rook" not in encode(game.players)


def test_a_dry_tank_strands_the_ship_where_it_runs_out():
    game = Game()
    game.put(game.ship, fuel=FUEL / 2)
    game.set_out(GATE, ON_TIME)
    game.finish()
    assert (game.ship.status, game.ship.fuel, game.ship.location.square) == ("stranded", 0, (61.5, 57))
    assert game.entry.told.outcome == "Out of fuel, 50% of the way there"


def test_other_ships_keep_moving_and_take_their_next_stages_at_the_right_hour():
    game = Game()
    trader = game.named("Patient Margin")
    game.set_out("Bellwether", ship=trader)
    game.act("wait", 24 * 365)
    news = game.advance(halting=False).news
    trader = game.named("Patient Margin")
    assert (trader.location, trader.trip, news) == (game.at("Bellwether"), None, ["Patient Margin has arrived."])
    legs = [entry for entry in game.campaign.log.values() if entry.ship == trader.id]
    assert [one.when for one in legs[1:]] == pytest.approx([one.when + one.truth.hours for one in legs[:-1]])
    assert not any(entry.told for entry in legs)
    assert not game.waiting
    # Its orbit runs from its arrival, not from when the wait began.
    world = game.named("Bellwether")
    drag = {"none": 0, "very-thin": 1, "thin": 4, "moderate": 9, "thick": 16, "very-thick": 25}[world.atmosphere]
    arrived = legs[-1].when + legs[-1].truth.hours
    assert Vessel.of(trader).orbit_ends == pytest.approx(arrived + (28 - world.gravity - drag) * 365 * 24)


def test_a_decaying_orbit_ends_a_wait_at_its_hour_and_cannot_be_waited_out():
    game = Game()
    orbit = replace(Vessel.of(game.ship), orbiting=game.ship.location.place, orbit_ends=game.clock + 5)
    game.put(orbit.on(game.ship))
    game.act("wait", 8)
    assert game.advance(halting=False).paused
    assert (game.clock, Vessel.of(game.ship).falling) == (19, True)
    assert "orbit decays" in logbook.latest(game.players).told.outcome
    wait = next(iter(game.campaign.log.values())).told
    assert (game.flight, wait.outcome, wait.hours) == (None, "Stopped short", 5)
    assert "must make its descent" in game.advance(1).news[0]
    assert game.clock == 19
    assert {offer.kind for _, offer in offered(RULES, game.campaign, game.ship) if not offer.unavailable} == {"landing"}


def test_a_ship_destroyed_while_it_waits_stays_destroyed_until_repaired():
    game = Game()
    doom = Terrain(
        id="doom", system=game.ship.location.system, kind="hypernova", erupting=True, shape=Circle((5, 5), 1)
    )
    game.put(doom)
    game.act("wait", 8)
    game.finish()
    assert (game.ship.status, game.ship.hull, game.ship.trip) == ("destroyed", 0, None)
    game.apply(game.campaign.edit("Remove", drop=[doom]))
    assert [offer.kind for _, offer in remedies(RULES, game.campaign, game.ship)] == ["repair"]
    game.act("repair", 48)
    game.finish()
    assert (game.ship.status, game.ship.hull, game.entry.told.hours) == ("ready", 250, 48)


def test_a_repair_ends_at_the_full_values_of_its_end():
    game = Game()
    game.act("repair", 8)
    game.advance(1)
    game.put(game.ship, hull=450, full_hull=500)
    game.finish()
    assert game.ship.hull == 500


def test_a_flight_survives_the_gm_resetting_the_clock_and_deleting_its_entry():
    game = Game()
    game.set_out(GATE, ON_TIME)
    game.advance(0.5)
    game.put(game.campaign.settings, clock=1000.0)
    game.advance(0.25)
    game.apply(game.campaign.edit("Delete", drop=[game.entry]))
    game.finish()
    assert math.isclose(game.clock, 1000 + HOURS - 0.5)
    assert (game.ship.location, game.ship.fuel) == (game.at(GATE), 140 - FUEL)


def test_the_gms_word_moves_a_ship_in_flight():
    game = Game()
    game.set_out(GATE, ON_TIME)
    there = Location(system=game.named("Oss").id)
    game.apply(flights.placed(RULES, game.campaign, game.ship, there))
    assert (game.ship.location, game.ship.trip, game.ship.status) == (there, None, "ready")
    assert [entry.told.outcome for entry in game.campaign.log.values()] == ["Stopped short", "Arrived"]


def test_a_change_that_the_gm_makes_to_a_hidden_star_is_not_in_the_players_log():
    game = Game()
    nova = Terrain(id="nova", system=game.named("Oss").id, kind="nova", erupting=True, known="hidden", band=Band(0, 1))
    game.put(nova)
    game.act("remnant")
    game.finish()
    assert (len(game.campaign.log), game.players.log) == (1, {})
