"""The page's trips are the engine's own, on the players' copy, and a proposed one comes back to the GM."""

import json
import re

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission
from navigator.campaign.naming.names import find
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Lane, LogEntry, Ship, System
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Account, Course
from navigator.errors import NavigatorError
from navigator.export.page import page, trips
from navigator.export.page.crossing import filled_up
from navigator.export.page.keys import key_of
from navigator.export.page.legs import places_that_matter
from navigator.export.page.proposal import MOST_CHARACTERS, read_proposal
from navigator.export.page.survey import Survey
from navigator.figures import rough_duration
from navigator.files.samples import load_sample
from navigator.generate.galaxy import generate_galaxy
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.rulesets.jumps.fields import LaneFields
from navigator.travel.plan.journeys import journeys_from, plan_journey
from navigator.travel.words.totals import totals
from tests.players.world import changed, world


def known(campaign):
    return players_campaign(rulebook(), campaign)


def data_of(players):
    return json.loads(re.search(rb'id="data">(.*?)</script>', page(rulebook(), players), re.S)[1])


def line_to(players, system):
    trips = data_of(players)["trips"]["crews"][0]["trips"]
    return next(trip for trip in trips if trip["to"] == key_of(system))["ways"][0]["line"]


@pytest.mark.parametrize("rules", ["psiwars", "ffg", "moo3", "brp", "jumps", "cepheus", "range", "swn", "ffg-large"])
def test_trips_worked_out_together_equal_those_planned_alone(rules):
    if rules in ("psiwars", "ffg", "moo3", "brp"):
        players = known(load_sample(rules))
    else:
        players = known(generate_galaxy(rulebook(), 260 if "-" in rules else 25, 3, rules.partition("-")[0]))
    answers = Survey(rulebook(), players, players.ship).answers(1e9, 1e9)
    assert set(answers) == {*players.systems, *players.places}
    assert sum(bool(answer.ways) for answer in answers.values()) > 3
    for id, answer in list(answers.items())[:: len(answers) // 12]:
        for way in answer.ways:
            alone = plan_journey(
                rulebook(), players.copy(), players.ship, Course(end=location_of(players.get(id)), goal=way.course.goal)
            )
            assert (str(totals(way)), way.steps) == (str(totals(alone)), alone.steps)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_search_by_jump_points_finds_each_route_as_fast_as_its_own_search_does(seed):
    campaign = generate_galaxy(rulebook(), 12, seed, "jumps", interiors=True)
    ship = replace(campaign.ship, fuel=45.0, tank=70.0)
    ends = [location_of(one) for one in [*campaign.systems.values(), *list(campaign.places.values())[::15]]]
    stops = 0
    for end, planner in zip(ends, journeys_from(rulebook(), campaign, ship, ends), strict=True):
        together, alone = planner.best("time"), plan_journey(rulebook(), campaign, ship, Course(end=end))
        assert (together.hours, together.fuel) == pytest.approx((alone.hours, alone.fuel))
        assert (together.refusal, together.notes) == (alone.refusal, alone.notes)
        stops += sum(step.kind == "refuel" for step in together.steps)
    assert stops


def test_the_safest_way_is_offered_first_where_it_arrives_much_more_often():
    players = known(load_sample("psiwars"))
    far = next(one for one in players.systems.values() if one.name == "Perdita")
    first, second = Survey(rulebook(), players, players.ship).answers(1e9, 1e9)[far.id].ways
    assert first.endings.arrives > second.endings.arrives + 0.05 and first.hours > second.hours


def test_a_secret_shortcut_changes_nothing_on_the_page():
    plain, secret = world(), world()
    hidden = [
        System(id="hole", name="Bolthole", x=5.0, y=1.0, known="hidden"),
        Lane(id="in", a="veyra", b="hole"),
        Lane(id="across", a="oss", b="tarn", known="hidden"),
    ]
    secret.apply(secret.edit("", hidden))
    assert page(rulebook(), known(secret)) == page(rulebook(), known(plain))


def test_a_page_that_runs_out_of_work_says_how_much_it_covers(monkeypatch):
    monkeypatch.setattr(trips, "BUDGET", 200)
    crew = data_of(known(generate_galaxy(rulebook(), 100, 1)))["trips"]["crews"][0]
    assert 0 < len(crew["trips"]) < 100 and f"the {len(crew['trips'])} nearest and most important" in crew["limit"]


def test_a_place_that_there_was_no_time_to_plan_is_estimated_and_says_so(monkeypatch):
    monkeypatch.setattr(trips, "EXTRAS", 0)
    players = known(load_sample("wcrpg"))
    listed = {trip["to"]: trip for trip in data_of(players)["trips"]["crews"][0]["trips"]}
    assert len(listed) == len(players.systems) + len(players.places)
    oss = next(one for one in players.systems.values() if one.name == "Oss")
    place = next(one for one in players.places.values() if one.system == oss.id and one.kind == "planet")
    trip, journey = (
        listed[key_of(place.id)],
        plan_journey(rulebook(), players, players.ship, Course(end=location_of(place))),
    )
    assert trip["assumed"].startswith("An estimate: the trip to Oss")
    assert trip["ways"][0]["hours"] == pytest.approx(journey.hours, rel=0.02)
    assert read_proposal(rulebook(), players, trip["ways"][0]["line"]).course.end == location_of(place)


@pytest.mark.parametrize(
    ("sample", "start", "via", "end"), [("wcrpg", "Ember", "Nav 2", "Quill"), ("wcrpg", "Nerys", "Tithe", "Nav 1")]
)
def test_a_file_answers_a_to_b_via_c_as_the_engine_does_and_says_what_it_assumed(read, sample, start, via, end):
    campaign = load_sample(sample)
    players, reader = known(campaign), read(campaign, "phone")
    a, b, c = (find(players, name, players.ship.location.system) for name in (start, end, via))
    journey = plan_journey(rulebook(), players, players.ship, Course(start=a, via=(c,), end=b))
    reader.find(f"{start} to {end} via {via}")
    assert reader.text(".way b") == f"About {rough_duration(journey.hours)}" and "An estimate: legs" in reader.text()
    reader.one(f"[aria-label='Remove {start}']").click()
    reader.press("Copy for chat")
    assert read_proposal(rulebook(), players, reader.text(".line")).course == Course(via=(c,), end=b)


@pytest.mark.parametrize("rules", ["ffg", "brp", "psiwars"])
def test_rules_that_price_a_run_as_a_whole_are_added_up_only_at_its_waypoints(read, rules):
    campaign = generate_galaxy(rulebook(), 7, 2, rules)
    players, reader = known(campaign), read(campaign)
    a, b, c = list(players.systems.values())[:3]
    full = filled_up(rulebook(), players, players.ship)
    parts = [Course(start=location_of(one), end=location_of(other)) for one, other in ((a, c), (c, b))]
    hours = sum(plan_journey(rulebook(), players, full, part).hours for part in parts)
    reader.find(f"from {a.name} to {b.name} via {c.name}")
    assert reader.text(".way b") == f"About {rough_duration(hours)}"


def test_on_a_large_map_the_places_that_matter_are_the_ships_those_visited_landmarks_and_missions_ends():
    campaign = generate_galaxy(rulebook(), 90, 1, "ffg")
    home = campaign.ship.location.system
    visited, landmark, goal = [one for one in campaign.systems.values() if one.id != home and not one.landmark][:3]
    flown = Account(track=Track(view="galaxy", points=((visited.x, visited.y), (visited.x, visited.y))))
    marked = {one.id for one in campaign.systems.values() if one.landmark}
    records = [LogEntry(id="e", when=0.0, truth=flown, told=flown), Mission(id="m", destination=goal.id)]
    campaign.apply(campaign.edit("", [*records, replace(landmark, landmark=True)]))
    chosen = {one.id for one in places_that_matter(known(campaign), campaign.ship)}
    assert chosen - marked - {campaign.ship.location.place} == {home, visited.id, landmark.id, goal.id} - marked


def test_a_refusal_says_when_filling_up_would_not_help():
    systems = [System(id=id, name=id.upper(), x=float(x), y=0.0, port=id == "a") for x, id in enumerate("abcd")]
    thirsts = {("a", "b"): 100.0, ("b", "c"): 100.0, ("a", "d"): 200.0}
    lanes = [LaneFields(fuel=fuel).on(Lane(id=a + b, a=a, b=b)) for (a, b), fuel in thirsts.items()]
    ship = Ship(id="ship", location=Location(system="a"), crewed=True, fuel=140.0, tank=140.0)
    listed = data_of(known(Campaign(None, [*systems, *lanes, ship])))["trips"]["crews"][0]["trips"]
    problems = {trip["to"]: trip.get("problem", "") for trip in listed}
    assert not problems[key_of("b")]
    assert all("full tank" in problems[key_of(id)] for id in "cd"), problems


def test_without_scripts_there_is_a_map_a_table_and_advice():
    players = known(world())
    plain = page(rulebook(), players).decode().partition('<div id="app"')[0].partition('<div id="plain">')[2]
    summed = totals(plan_journey(rulebook(), players, players.ship, Course(end=Location(system="tarn"))))
    row = next(row for row in plain.split("<tr") if ">Tarn<" in row and "<td" in row)
    assert summed.time in row
    assert "<svg" in plain and "open the file in a web browser" in plain


def test_a_line_is_read_among_other_chat_and_in_any_case():
    players = known(world())
    proposal = read_proposal(rulebook(), players, f"[21:04] Ann: hi\n> {line_to(players, 'tarn').upper()} ok?")
    assert (proposal.ship, proposal.course.end.system, proposal.note) == ("kestrel", "tarn", "")


def test_a_line_cannot_confirm_a_secret_and_bad_ones_are_named():
    campaign = world()
    line = line_to(known(campaign), "tarn")
    for text, why in (
        (line.replace(key_of("tarn"), key_of("lair")), "not on the players' map"),
        (line.replace(key_of("tarn"), key_of("no such place")), "not on the players' map"),
        (line[:-9], "no whole route code"),
        (f"{line}\n{line_to(known(campaign), 'oss')}", "2 proposed routes"),
        (line + " " * MOST_CHARACTERS, "too much text"),
    ):
        with pytest.raises(NavigatorError, match=why):
            read_proposal(rulebook(), known(campaign), text)


def test_a_player_finds_the_quickest_way_on_a_phone_and_posts_it(read):
    reader, players = read(world(), "phone"), known(world())
    reader.find("tarn")
    journey = plan_journey(rulebook(), players, players.ship, Course(end=Location(system="tarn")))
    assert totals(journey).time in reader.text() and totals(journey).fuel in reader.text()
    assert reader.chart("chart.trip.way.stages.length") == len(journey.stages)
    reader.press("Copy for chat")
    line = reader.text(".line")
    assert line.startswith("Let's take Kestrel to Tarn")
    assert read_proposal(rulebook(), players, line).course.end == journey.course.end
    reader.press("Trips")
    assert "quickest first" in reader.text()


def test_notes_and_links_carry_over_to_the_next_hand_out_which_says_what_is_new(read):
    campaign = world()
    reader = read(campaign, "phone")
    reader.find("Tarn")
    reader.type("#content textarea", "They owe us")
    campaign.apply(campaign.edit("", [System(id="aa", name="Aardvark", x=3.0, y=3.0)]))
    changed(campaign, "tarn", name="New Tarn")
    reader = read(campaign, "phone", address=f"#{key_of('tarn')}", new={"aa"})
    assert reader.text("#content h1") == "New Tarn"
    assert reader.one("#content textarea").get_attribute("value") == "They owe us"
    reader.press("New")
    assert "1 new or changed" in reader.text() and "Aardvark" in reader.text()


def test_a_file_of_notes_is_checked_when_it_is_loaded(read, tmp_path):
    reader = read(world())
    reader.press("Notes")
    (path := tmp_path / "notes.json").write_text("[1, 2")
    reader.run("document.querySelector('input[type=file]').hidden = false")
    reader.one("input[type=file]").send_keys(str(path))
    assert "notes" in reader.until(lambda: reader.text("#notice"))
