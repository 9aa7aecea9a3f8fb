import pytest
from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.players.campaign import players_campaign
from navigator.players.handouts import newly_revealed, record_handout
from navigator.players.own_notes import keeping_notes, proposals
from navigator.rulesets import rulebook
from tests.players.world import at, changed, world

ROUTE = r.Journey(
    id="mine", name="Shortcut", course=Course(end=at("veyra", "harrow"), via=(at("tarn"),), avoid=("oss",))
)


def handed_out(campaign):
    return players_campaign(rulebook(), campaign)


def with_route(players, route):
    players.apply(players.edit("Keep", [route]))
    return players


def annotated(campaign):
    players = handed_out(campaign)
    pin = r.Pin(id="my-pin", name="I suspect the captain", location=at("tarn"))
    players.apply(players.edit("Note", [pin, ROUTE, replace(ROUTE, id="other", name="Escape plan")]))
    changed(players, "oss", notes="I owe money here")
    return players


def news(campaign):
    return {record.id for record in newly_revealed(campaign)}


def test_before_the_first_hand_out_all_that_is_known_is_new():
    campaign = Campaign(world().settings, [one for one in world() if one.table != "handouts"])
    assert news(campaign) == {one.id for one in handed_out(campaign) if isinstance(one, r.Thing)}


def test_what_is_better_known_than_at_the_last_hand_out_is_new():
    campaign = world()
    campaign.apply(record_handout(campaign))
    assert news(campaign) == set()
    assert [handout.when for handout in campaign.handouts.values()] == [7.0]
    for id, known in {"blip": "charted", "nyx": "detected", "oss": "detected"}.items():
        changed(campaign, id, known=known)
    assert news(campaign) == {"blip", "den", "nyx", "dark"}


def test_a_newer_hand_out_keeps_the_players_pins_routes_and_notes():
    campaign = world()
    old = annotated(campaign)
    changed(campaign, "oss", description="Now at war.")
    new = handed_out(campaign)
    kept = keeping_notes(old, new)
    assert (kept.pins, kept.journeys) == (old.pins, old.journeys)
    assert (kept.systems["oss"].description, kept.systems["oss"].notes) == ("Now at war.", "I owe money here")
    assert new == handed_out(campaign)


def test_a_pin_stays_where_it_was_when_its_system_is_gone():
    campaign = world()
    old = annotated(campaign)
    changed(campaign, "tarn", known="hidden", x=99.0)
    kept = keeping_notes(old, handed_out(campaign))
    assert kept.pins["my-pin"].location == Location(point=(4.0, -6.0))
    assert decode(encode(kept)) == kept


def test_notes_never_cross_to_another_campaign_or_from_the_gms_copy():
    other = handed_out(Campaign(r.Settings(id="other", name="Elsewhere")))
    with pytest.raises(NavigatorError, match=r"another campaign.*Elsewhere"):
        keeping_notes(annotated(world()), other)
    with pytest.raises(NavigatorError, match="another campaign"):
        proposals(world(), other)
    with pytest.raises(NavigatorError, match="GM's copy"):
        keeping_notes(world(), handed_out(world()))


def test_a_proposal_is_mended_for_a_campaign_that_has_moved_on():
    campaign = world()
    sent = with_route(handed_out(campaign), ROUTE)
    campaign.apply(removal(campaign, "Delete", [campaign.systems["tarn"], campaign.systems["oss"]], rulebook().schemas))
    [journey] = proposals(campaign, sent)
    assert journey.course == Course(end=at("veyra", "harrow"), via=(Location(point=(4.0, -6.0)),))


def test_a_proposal_never_replaces_one_of_the_gms_records():
    campaign = world()
    [journey] = proposals(campaign, with_route(handed_out(campaign), replace(ROUTE, id="plan")))
    assert campaign.get(journey.id) is None
