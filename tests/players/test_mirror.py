from random import Random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.editing.removal import removal
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Account, Course
from navigator.files.format import encode
from navigator.players.campaign import players_campaign
from navigator.players.mirror import Mirror
from navigator.travel.fly import clock, flights
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.stages.run import Run
from tests.players.world import MARKER, Beacon, Lore, at, changed, rules, world

RULES = rules()


def random_edit(campaign, random):
    things = [one for one in campaign if isinstance(one, r.Thing)]
    systems, places, id = list(campaign.systems.values()), list(campaign.places.values()), r.new_id(random)
    if not systems or not places:
        return campaign.edit("Nothing")
    known = random.choice(["hidden", "detected", "charted"])
    system, other, place = random.choice(systems), random.choice(systems), random.choice(places)
    if random.random() < 0.1:
        return removal(campaign, "Delete", [random.choice(things)], RULES.schemas)
    reveal = [replace(one, known=known) for one in random.sample(things, min(len(things), 4))]
    choices = [
        reveal,
        reveal,
        [replace(system, known=known)],
        [replace(system, x=random.random(), model=random.choice(["nav", "orbits"]))],
        [replace(place, known=known)],
        [replace(one, square=(random.random(), 3.0)) for one in places if one.known == "hidden"],
        [replace(ship, location=location_of(place)) for ship in campaign.ships.values()],
        [r.Lane(id=id, a=system.id, b=other.id)],
        [r.Place(id=id, system=place.system, parent=place.parent or place.id, kind="moon")],
        [Lore(beacons=(Beacon(other.id),)).on(random.choice([system, campaign.settings]))],
        [r.LogEntry(id=id + end, when=9.0, told=Account()) for end in "ba"],
        [replace(entry, told=random.choice([None, entry.account])) for entry in campaign.log.values()],
    ]
    return campaign.edit("Reveal Nyx", random.choice(choices))


@given(st.integers())
def test_it_always_equals_a_fresh_players_campaign(seed):
    campaign, random, done = world(), Random(seed), []
    mirror = Mirror(RULES, campaign)
    follower = mirror.campaign.copy()
    for _ in range(25):
        if done and random.random() < 0.2:
            edit = done.pop().reversed()
        else:
            done.append(edit := random_edit(campaign, random))
        campaign.apply(edit)
        follower.apply(mirror.update(edit))
        fresh = players_campaign(RULES, campaign)
        assert mirror.campaign == fresh == follower
        assert list(mirror.campaign.log) == list(fresh.log)


def test_a_flight_through_a_hidden_hazard_never_names_it():
    campaign, random = world(), Random(1)
    changed(campaign, "rads", name=MARKER)
    changed(campaign, "kestrel", trip=None)
    mirror, course = Mirror(RULES, campaign), Course(end=at("veyra", "harrow"))
    ship = campaign.ships["kestrel"]
    [stage] = plan_journey(RULES, campaign, ship, course).stages
    run = Run(stage.passage, random)
    run.finish()
    edit = flights.begin(RULES, campaign, ship, stage, run, course)
    for _ in range(8):
        campaign.apply(edit)
        mirror.update(edit)
        data = encode(mirror.campaign).decode()
        assert MARKER not in data and "rads" not in data and "radiation belt" not in data.lower()
        edit = clock.advance(RULES, campaign, "kestrel", 1.0, random, halting=False).edit
    assert MARKER in str(list(campaign.log.values())[4:])
    assert mirror.campaign.ships["kestrel"].location == course.end and len(mirror.campaign.log) > 3


def test_a_secret_edit_is_no_edit_for_the_players():
    campaign = world()
    mirror = Mirror(RULES, campaign)
    assert mirror.update(changed(campaign, "veyra", notes="The duke did it")).changes == ()
    assert mirror.campaign.revision == 0


def test_a_reveal_brings_what_stood_on_it_and_not_the_gms_name_for_it():
    campaign = world()
    mirror = Mirror(RULES, campaign)
    edit = mirror.update(changed(campaign, "nyx", known="charted"))
    assert {change.record.id for change in edit.changes} == {"nyx", "dark", "lair", "blueprint", "plans", "a-third"}
    assert edit.name == "Update"
