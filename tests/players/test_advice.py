from itertools import pairwise

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Course
from navigator.players import advice
from navigator.players.secrets_behind import secrets_behind, still_unseen
from tests.travel.voyages import RULES, Game


def offered(game, to):
    return advice.options(RULES, game.campaign, game.players, game.ship, Course(end=game.at(to)))


def joined_up(game, option):
    steps = advice.steps_of(option.truth)
    return steps[0].start == game.ship.location and all(a.end == b.start for a, b in pairwise(steps))


def test_the_crews_route_runs_straight_into_what_they_do_not_know():
    game = Game()
    direct, round_it = offered(game, "Jump to Oss")
    # A radiation belt takes 5 off the DC of 73, and a roll of 00 counts.
    assert (direct.believed.success, direct.truth.success) == pytest.approx((0.74, 0.69))
    assert (direct.secret, direct.truth.stages[0].step.via) == (False, ())
    assert secrets_behind(game.campaign, direct.truth) == ["the hidden radiation belt (The Lash)"]
    assert (round_it.secret, round_it.believed) == (True, None)


def test_a_short_cut_through_a_hidden_system_is_the_gms_alone():
    game = Game("moo3")
    middle = offered(game, "The Loom")[0].truth.hops[0].target
    game.put(game.campaign.systems[middle], known="hidden")
    options = offered(game, "The Loom")
    through = [option for option in options if any(hop.target == middle for hop in option.truth.hops)]
    assert through
    assert all(option.secret for option in through)
    assert not options[0].secret
    assert advice.as_believed(RULES, game.campaign, game.players, game.ship, through[0].truth) is None


def test_a_hop_off_the_lanes_to_a_hidden_system_is_not_a_step_that_the_crew_knows():
    game = Game("ffg")
    game.put(game.ship, location=Location(system=game.named("Hob").id))
    game.set_out("Far Tolling", via=(game.at("Cradle"),))
    assert advice.crews_step(RULES, game.campaign, game.players, game.flight.step) is None
    assert advice.expected(RULES, game.campaign, game.players, game.ship) is None


def test_a_charted_lane_with_a_hidden_end_is_no_way_for_the_crew():
    game = Game()
    game.put(game.named("Oss"), known="hidden")
    assert all(option.secret for option in offered(game, "Oss"))
    lane = game.campaign.lanes[offered(game, "Oss")[0].truth.hops[0].lane]
    assert lane.known == "charted"
    assert "while a system at its end is hidden" in still_unseen(game.campaign, [lane])
    assert "Bellwether" in still_unseen(game.campaign, [game.named("Bellwether")])
    assert not still_unseen(game.campaign, [game.named("Harrow"), game.named("Oss")])


def test_a_ship_landed_at_a_hidden_place_must_still_launch():
    game = Game()
    game.put(game.ship, location=replace(game.ship.location, surface=""))
    game.put(game.named("Harrow"), known="hidden")
    option = offered(game, "Nav 3")[0]
    assert [step.kind for step in advice.steps_of(option.truth)] == ["launch", "transit"]
    assert joined_up(game, option)
    assert option.believed.stages[0].step.start == Location(system=game.ship.location.system, square=(96, 87))


def test_the_ship_jumps_from_where_a_hidden_jump_point_really_is():
    game = Game()
    game.put(game.named("Jump to Oss"), known="hidden")
    option = offered(game, "Bellwether")[0]
    assert not option.secret
    assert joined_up(game, option)
    assert option.truth.stages[0].step.end == game.at("Jump to Oss")
    assert option.truth.hops == option.believed.hops


@pytest.mark.parametrize(
    ("name", "to", "good", "bad"), [("psiwars", "Perdita", "5", "17"), ("wcrpg", "Anvil", "20", "99")]
)
def test_what_the_crew_expects_in_flight_does_not_depend_on_the_dice(name, to, good, bad):
    seen = []
    for roll in (good, bad):
        game = Game(name)
        game.set_out(to, roll)
        game.advance(0.75, halting=False)
        route = advice.expected(RULES, game.campaign, game.players, game.ship)
        seen.append([(stage.step, stage.plan.hours, stage.plan.marks, stage.odds.success) for stage in route.stages])
    assert seen[0] == seen[1]
    assert len(seen[0]) > 1


def test_sabotage_is_named_as_what_the_crew_does_not_know():
    game = Game("brp")
    option = offered(game, "Windfall")[0]
    assert option.truth.success < option.believed.success
    assert secrets_behind(game.campaign, option.truth, option.believed) == ["sabotage"]
