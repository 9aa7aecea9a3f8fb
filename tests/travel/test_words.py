"""What the log says happened, to the GM and to the crew."""

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.spots import spot_at, spot_name
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Settings, System
from navigator.campaign.space.whereabouts import galaxy_point, name_of
from navigator.campaign.trips import Course
from navigator.files.format import encode
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.travel.fly import flights
from navigator.travel.passage import Roll
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.stages.run import Run
from navigator.travel.words.entries import account_of
from navigator.travel.words.headlines import arrival
from tests.travel.voyages import RULES, Game


def rolled_stage(game, to):
    """The first on the way that has a roll to override, with the ship put at its start."""
    stages = plan_journey(RULES, game.campaign, game.ship, Course(end=game.at(to))).stages
    stage = next(one for one in stages if Run(one.passage, game.random).ask)
    game.put(game.ship, location=stage.step.start)
    return stage


@pytest.mark.parametrize(
    ("hours", "words"),
    [
        (2.2, "12 minutes late"),
        (2, "on time"),
        (2 - 1 / 60, "1 minute early"),
        (5, "3 hours late"),
        (28, "1 d 2 h late"),
    ],
)
def test_an_arrival_is_told_by_how_late_it_is(hours, words):
    assert arrival(hours, 2) == f"Arrived {words}"


@pytest.mark.parametrize(
    ("sample", "to", "typed", "headline", "check"),
    [
        ("wcrpg", "Jump to Oss", "80", "Arrived 12 minutes late", "Piloting Check failed by 12"),  # DC 68
        ("wcrpg", "Jump to Oss", "30", "Arrived on time", "Piloting Check passed"),
        ("psiwars", "Perdita", "18", "Badly lost", "Navigation roll failed critically"),
        ("brp", "Haymarket", "100", "Lost in deep space", "Navigation roll failed: Drift 2"),
        ("ffg", "Quill", "s", "Arrived on time", "Astrogation passed"),
        ("ffg", "Quill", "0", "Arrived on time, after an incident", "Astrogation failed"),
    ],
)
def test_both_accounts_lead_with_what_happened(sample, to, typed, headline, check):
    game = Game(sample)
    if sample == "brp":
        game.put(game.ship, rules={"brp": {"navigation": 1}})
    game.begin(game.ship, rolled_stage(game, to), [typed])
    entry = game.entry.id
    assert (game.entry.told.outcome, game.entry.told.check) == ("Under way", "")
    game.finish()
    accounts = game.campaign.log[entry].truth, game.campaign.log[entry].told
    assert [(account.outcome, account.check) for account in accounts] == [(headline, check)] * 2


@pytest.mark.parametrize(
    ("sample", "to"), [("wcrpg", "Jump to Oss"), ("psiwars", "Perdita"), ("ffg", "Quill"), ("brp", "Haymarket")]
)
def test_an_override_shows_the_players_a_throw_that_would_have_done_the_same(sample, to):
    start = Game(sample)
    if sample == "brp":
        start.put(start.ship, rules={"brp": {"navigation": 2, "sabotage": 2}})
        start.put(start.campaign.settings, rules={"brp": {"always_roll": True}})
    stage = rolled_stage(start, to)
    ask = Run(stage.passage, start.random).ask
    assert isinstance(ask, Roll)
    for outcome in ask.outcomes:
        forced, honest = Game(start.campaign.copy()), Game(start.campaign.copy())
        run = Run(stage.passage, forced.random)
        run.force(outcome)
        throw = run.throws[0][1]
        assert run.finish().outcome == outcome and throw.faces
        forced.apply(flights.begin(RULES, forced.campaign, forced.ship, stage, run))
        honest.begin(honest.ship, stage, [throw.text.replace("all cancelled", "0")])
        told = []
        for game in (forced, honest):
            entry = game.entry.id
            game.finish()
            account = game.campaign.log[entry].told
            told.append((account.roll, account.outcome, account.check, account.lines[0]))
        assert told[0] == told[1] and told[0][0] == throw.text
        assert b"GM's call" in encode(forced.campaign) and b"GM's call" not in encode(forced.players)


def test_an_ffg_incident_halts_a_trip():
    game = Game("ffg")
    game.begin(game.ship, rolled_stage(game, "Quill"), ["ff"])
    whole = game.flight.result.hours
    passing = game.advance()
    assert (passing.paused, passing.hours, game.ship.status) == (True, pytest.approx(whole / 2), "under-way")
    assert "Incident" in passing.news[0]
    game.finish()
    assert game.ship.location.system == game.named("Quill").id


def test_an_event_is_logged_at_its_date():
    game = Game()
    game.act("repair", 30)  # from 2669.112 14:00
    game.finish()
    assert account_of(game.campaign, game.entry).lines[-1].value == "2669.113 20:00"


def test_a_lost_skips_track_does_not_end_where_it_was_bound():
    game = Game("psiwars")
    stage = rolled_stage(game, "Perdita")
    run = Run(stage.passage, game.random)
    run.type("18")
    run.decide(replace(run.ask.default, system="", point=(1.0, 2.0)))
    game.apply(flights.begin(RULES, game.campaign, game.ship, stage, run))
    game.finish()
    assert game.entry.truth.track.points[-1] == (1, 2)
    assert not {(1, 2), galaxy_point(game.campaign, stage.step.end)} & set(game.entry.told.track.points)


def test_deep_space_is_told_by_what_it_is_near():
    systems = [
        System(id=name, name=name, x=x, y=y, known=known)
        for name, x, y, known in [("Ash", 0, 0, "charted"), ("Elm", 10, 0, "charted"), ("Yew", 4, 1, "hidden")]
    ]
    lanes = [
        Lane(id="open", name="Long Way", a="Ash", b="Elm"),
        Lane(id="secret", name="The Back Door", a="Ash", b="Yew"),
    ]
    campaign = Campaign(Settings(id="s"), [*systems, *lanes])
    on_lane, on_secret = Location(point=(4.0, 0.0)), Location(point=(3.0, 0.75))
    assert name_of(campaign, on_lane) == "Deep space near Yew, on the Long Way"
    assert name_of(campaign, on_secret) == "Deep space near Yew, on The Back Door"
    players = players_campaign(rulebook(), campaign)
    assert spot_name(players, spot_at(on_lane)) == "Deep space near Ash, on the Long Way"
    assert spot_name(players, spot_at(on_secret)) == "Deep space near Ash"
    assert name_of(Campaign(), on_lane) == "Deep space (4; 0)"
