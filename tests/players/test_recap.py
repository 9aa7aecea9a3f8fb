"""The recap leads with what mattered, names places, merges the routine and leaves out preparation."""

import re

import pytest
from msgspec.structs import replace

from navigator.campaign.mission_records import Mission, Objective
from navigator.campaign.parts.dates import Closure, Reckoning
from navigator.campaign.parts.facts import Part
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Backdrop, Picture, Terrain
from navigator.campaign.time import timeline
from navigator.players.campaign import players_campaign
from navigator.players.recap import recap
from navigator.rulesets import rulebook
from navigator.travel.fly import logbook
from navigator.travel.words.notices import Notice, lines_of
from tests.players.test_log import START, change, fly, game, lost_wing, wingman
from tests.travel.sectors import at, chain, place, row, sector


def story(table, since=0.0, new=()):
    return recap(players_campaign(rulebook(), table.campaign), since, new)


def log(table, entry):
    assert table.session.record(table.campaign.edit("Log", [entry]))


def fight(table, *parts, line=""):
    ship, clock = table.ship, table.campaign.settings.clock
    entry = logbook.written(
        table.campaign, ship, clock, "Encounter", (ship.location,) * 2, "3 × Raider", kind="encounter"
    )
    log(table, replace(logbook.amended(entry, lambda account: replace(account, parts=parts)), story=line))


def test_it_leads_with_the_loss_the_fight_the_objectives_and_the_discovery():
    objectives = (Objective(text="Sweep the beacon", state="met"), Objective(text="Bring all home", state="failed"))
    mission = Mission(id="patrol", name="Dawn patrol", state="active", began=0.0, objectives=objectives)
    table = game(wingman("Lark", pilot="Ash"), wingman("Wren"), place("A-lair", 9, 9), mission)
    fly(table, "A-nav", "50")
    theirs = (Part(name="Raider", opposing=True, fate=fate) for fate in ("destroyed", "destroyed", "fled"))
    ours = Part(ship="Lark", damage=600, fate="destroyed"), Part(ship="Wren", damage=40)
    fight(table, *ours, *theirs, line="They came out of the sun.")
    change(table, "Lark", status="destroyed")
    _, losses, fights, goals, found, day = story(table, new={"A-lair"})
    assert losses == "**Losses**\n▸ Lark, flown by Ash, was destroyed at A-nav."
    assert fights.splitlines()[1] == (
        "▸ 3 × Raider at A-nav. Of those, 2 were destroyed and 1 fled. Wren took 40 damage. *They came out of the sun.*"
    )
    assert goals.splitlines() == ["**Mission: Dawn patrol**", "✓ Sweep the beacon", "✗ Bring all home (failed)"]
    assert "A-lair" in found
    assert day.index("Kestrel's wing flies to A-nav") < day.index("3 × Raider") < day.index("Lark is destroyed")


def test_a_ship_that_a_hazard_destroys_is_a_loss_and_each_hit_says_whose_it_is():
    dust = Terrain(id="dust", system="A", kind="dense-dust", shape=Circle((70.0, 50.0), 1.0))
    table = game(dust, wingman("Lark", shields=0, full_shields=0, armor=0, hull=4))
    table.plot_to("A-nav")
    table.plotter.choose(0)  # the way round the dust is offered first
    table.roll("50", "30")
    _, losses, day = story(table)
    assert losses == "**Losses**\n▸ Lark was destroyed near A-nav."
    assert re.search(r"Kestrel(:[^*]*| takes) 30", day) and day.count("Lark is destroyed") == 1


def patrol(*dice, **ship):
    """Out to A-one and A-nav and back to where it began, in four hours."""
    table = game(place("A-one", 36, 50), wingman("Lark"), wingman("Wren"), **ship)
    table.runner.set_play_out(True)
    table.plotter.aim(at("A-one"))
    for stop in (at("A-nav"), START):
        table.plotter.go_on_to(stop)
    table.roll(*dice)
    return table


def test_a_patrol_that_ends_where_it_began_is_a_flight_and_names_the_roll_that_delayed_it():
    table = patrol("42", "95", "12", each_rolls=True)  # the DC is 90 less 4 hours
    table.runner.advance("arrival")
    assert "Kestrel's wing flies to A-nav, by way of A-one" in story(table)[-1]
    assert "Lark failed, 9 minutes late." in story(table)[-1]


def test_when_the_leader_is_lost_the_story_follows_the_ship_that_leads_on():
    table = patrol("50")
    table.runner.advance_to(1.5)
    fight(table, Part(ship="ship", fate="destroyed"))
    change(table, "ship", status="destroyed")
    table.runner.advance("arrival")
    _, losses, _, day = story(table)
    assert losses == "**Losses**\n▸ Kestrel was destroyed in A."
    assert "**Kestrel is destroyed.** Lark leads the wing on. On to A-nav" in day


def test_what_is_charted_before_play_begins_is_no_discovery():
    table = game(place("A-prepared", 9, 9, known="hidden"), place("A-found", 19, 9, known="hidden"))
    change(table, "A-prepared", known="charted")
    fly(table, "A-nav", "50")
    change(table, "A-found", known="charted")
    assert table.on_air.recap_of(0.0).new == {"A-found", *table.campaign.log}


def test_many_ships_that_run_short_in_one_step_are_one_notice():
    air = (Store(name="Air", left=1.0, per_day=1.0),)
    table = game(*(wingman(f"Tug {n}", leader="", stores=air) for n in range(1, 7)))
    table.runner.advance_to(72)
    assert table.said == ["Tug 1, Tug 2, Tug 3 and 3 more have run out of Air."]


def test_a_loss_of_an_earlier_evening_is_not_told_again():
    table = game(wingman("Lark"))
    fly(table, "A-nav", "50")
    change(table, "Lark", status="destroyed")
    assert "Lark was destroyed at A-nav" in story(table)[1]
    table.runner.advance("hour")
    table.plotter.aim(START)
    table.roll("50")
    assert "Lark" not in "".join(story(table, since=3))


def test_last_weeks_note_is_not_part_of_this_weeks_recap():
    table = game(place("A-one", 36, 50))
    fly(table, "A-one", "50")
    log(table, logbook.noted(table.campaign, "Last week."))
    fly(table, "A-nav", "50")
    log(table, logbook.noted(table.campaign, "This week."))
    assert story(table, since=1)[1:-1] == ["*This week.*"]
    assert story(table)[1:-1] == ["*Last week.*", "*This week.*"]


def test_routine_flying_is_one_sentence_of_places_with_no_square_and_no_preparation():
    table = game(place("A-base", 0, 10, "base"), place("A-one", 36, 10), place("A-two", 36, 46))
    table.runner.place(at("A-base"))
    for end in ("A-one", "A-two"):
        fly(table, end, "50")
    table.plotter.aim(Location(system="A", square=(72.0, 46.0)))
    table.roll("50")
    _, day = story(table)
    assert day.splitlines()[1] == (
        "Kestrel flies from A-base to A-two, by way of A-one (2 h). Kestrel comes to rest near A-nav."
    )


def test_a_failed_roll_and_the_gms_lines_are_told_where_they_fell():
    table = game(place("A-one", 36, 50))
    fly(table, "A-one", "95")  # the DC is 90 less 1 hour
    change(table, next(iter(table.campaign.log)), story="Static on every band.")
    fly(table, "A-nav", "50")
    log(table, logbook.noted(table.campaign, "- A quiet night.\n\n" + "Long " * 100))
    _, note, day = story(table)
    assert note.splitlines() == ["*- A quiet night.*", f"*{' '.join(['Long'] * 100)}*"]
    assert "Arrived 6 minutes late (rolled 95). *Static on every band.* On to A-nav" in day


def test_a_roll_that_ends_a_mishap_is_told():
    table = lost_wing()
    table.roll("8")
    day = story(table)[-1]
    assert day.index("**Lost** (rolled 16).") < day.index("(rolled 8).")
    assert day.count("drops out of hyperspace") == 1


def test_a_log_of_three_years_is_told_from_its_first_day():
    table = game(place("A-one", 36, 50))
    fly(table, "A-nav", "50")
    (first,) = table.campaign.log.values()
    later = [replace(first, id=f"entry{day}", when=24.0 * day, story=f"Day{day}.") for day in range(1, 1096)]
    clock = replace(table.campaign.settings, clock=24.0 * 1096)
    table.campaign.apply(table.campaign.edit("", [*later, clock]))
    told = "\n".join(story(table))
    assert "2669.001 00:00 to 2672.002 00:00 · 3 y 1 d" in told
    assert all(f"*Day{day}.*" in told for day in range(1, 1096))


@pytest.mark.parametrize("calendar", ["stardate", "gregorian"])
def test_no_text_of_the_gms_can_mention_or_format(calendar):
    table = game()
    change(table, "settings", calendar=calendar, reckoning=Reckoning(era="@everyone"), name="@here")
    change(table, "ship", name="<@1> **x**")
    change(table, "A-nav", name="@everyone")
    fly(table, "A-nav", "95")
    fight(table, Part(ship="ship", damage=5, fate="ejected"), line="@everyone")
    log(table, logbook.noted(table.campaign, "@everyone https://example.invalid"))
    told = "\n".join(story(table, new={"A-nav"}))
    assert "everyone" in told and not re.search(r"@\w|://|\*\*x", told)


def test_a_backdrop_is_no_discovery():
    table = game(Picture(id="picture", data=b""), Backdrop(id="sky", name="The traitor's base", picture="picture"))
    assert story(table, new={"sky"})[1:] == ["Nothing of note has happened yet."]


def test_many_notices_of_one_kind_are_one_line():
    arrivals = [Notice(f"Tug {n}", "has arrived", "have arrived") for n in range(1, 31)]
    hits = [Notice(name, "A shockwave strikes.") for name in ("Lark", "Wren")]
    assert lines_of([*arrivals, "The clock paused.", *hits, Notice("Mail", "is lost", "are lost")]) == [
        "Tug 1, Tug 2, Tug 3 and 27 more have arrived.",
        "The clock paused.",
        "Lark and Wren: A shockwave strikes.",
        "Mail is lost.",
    ]


def test_a_route_of_many_lanes_that_opens_again_is_one_notice():
    lanes = chain("ABCDEF", name="The Long Run", closed=Closure(start=0.0, end=5.0))
    campaign = sector(row("ABCDEF"), *lanes)
    for found in (timeline.between(campaign, 1, 9), timeline.coming(campaign)):
        assert [one.text for one in found] == ["5 lanes open again (The Long Run)"]
