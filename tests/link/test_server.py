"""The link over real sockets: who is let in, what each may change, and what one bad client can do."""

import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import websocket
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.export.page import page
from navigator.export.page.keys import key_of
from navigator.files.format import encode
from navigator.link import limits
from navigator.link.address import load_address, tunnel_origin
from navigator.link.board import Board, Note, Player, Trip
from navigator.link.offers import offers
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.words.totals import totals
from tests.link.sockets import Browser, fetch, open_socket
from tests.players.world import PIXEL, at, changed, world

KESTREL, TARN, OSS, HARROW = map(key_of, ("kestrel", "tarn", "oss", "harrow"))
PIN = {"name": "Cache", "text": "Three crates", "map": "galaxy", "point": [1, 2]}


def test_without_the_key_nothing_is_served(game):
    origin, key, _ = game.url.rsplit("/", 2)
    status, body, headers = fetch(game.url)
    assert (status, headers["Referrer-Policy"]) == (200, "no-referrer") and b"Veyra" not in body
    game.join()
    assert fetch(f"{game.url}pictures/{key_of('chart')}")[1].startswith(PIXEL[:8])
    paths = ["/", "/socket", f"/{key[:-1]}/", f"/{key}x/", f"/{key.swapcase()}/", f"/x/pictures/{key_of('chart')}"]
    paths += [f"/{key}/pictures/{key_of('plans')}", f"/{key}/../", f"/{key}/address.json", "/%ff/"]
    assert {fetch(origin + path)[:2] for path in paths} == {(404, b"Not found. Ask the GM for the link.")}
    assert fetch(game.url, "POST")[0] == 404
    with pytest.raises(websocket.WebSocketBadStatusException):
        open_socket(f"{origin}/{key[::-1]}/")


def test_the_key_lasts_is_in_no_file_that_is_sent_on_and_can_be_replaced(game):
    key, ann, old = load_address("campaign").key, game.join(), game.url
    ann.ask("jot", key="a1", jotting=PIN)
    assert len(key) >= 32 and key in old and load_address("campaign").key == key != load_address("another").key
    players = game.on_air.shown().campaign
    assert key.encode() not in encode(game.campaign) + encode(players) + page(game.session.rulebook, players)
    game.host.replace_key()
    ann.until(lambda: ann.closed)
    assert fetch(old)[0] == 404 and game.url != old
    assert game.join().items("note")[0]["jotting"]["text"] == "Three crates"


def test_once_it_is_stopped_nothing_listens(game):
    port = urlsplit(game.url).port
    game.host.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    assert not game.session.watched


def test_the_clock_a_reveal_a_card_and_the_blackout_arrive_as_changes(game):
    ann = game.join()
    whole = len("".join(ann.heard))
    ann.heard.clear()
    date = ann.map["head"]["date"]
    game.runner.advance("hour")
    game.session.put("", replace(game.named("Nyx"), known="charted"))
    game.on_air.show_card("nyx")
    ann.until(lambda: ann.named("Nyx") and ann.show.get("card", {}).get("title") == "Nyx")
    assert ann.map["head"]["date"] != date and len("".join(ann.heard)) < whole / 2

    game.on_air.black_out(True)
    game.session.put("", replace(game.named("Cache"), known="charted"))
    bob = game.join("bob")
    ann.until(lambda: ann.show.get("black"))
    assert (ann.show, bob.map) == ({"hosted": True, "black": True}, {}) and not ann.named("Cache")
    assert (
        ann.ask("plan", ship=KESTREL, to=TARN).get("later") and fetch(f"{game.url}pictures/{key_of('chart')}")[0] == 404
    )
    assert ann.ask("propose", key="t", ship=KESTREL, to=TARN).get("later")
    game.on_air.black_out(False)
    assert ann.until(lambda: ann.named("Cache")) and bob.until(lambda: bob.named("Cache"))


def test_a_browser_that_comes_back_is_sent_only_what_it_missed(game):
    ann = game.join()
    ann.close()
    for name in ("Osk", "Osprey"):
        game.session.put("", replace(game.campaign.systems["oss"], name=name))
    again = game.join(earlier=ann)
    again.until(lambda: again.named("Osprey"))
    assert not any('"whole"' in text or "A busy port" in text for text in again.heard)


def test_any_trip_is_the_engines_own_on_the_players_campaign(game):
    ann, players = game.join(), game.on_air.shown().campaign
    course = Course(start=Location(system="oss"), via=(at("veyra", "harrow"),), end=Location(system="tarn"))
    journey = plan_journey(game.session.rulebook, players, players.ships["kestrel"], course)
    way = ann.ask("plan", ship=KESTREL, start=OSS, via=[HARROW], to=TARN)["ways"][0]
    assert (way["time"], way["fuel"], len(way["stages"])) == (
        totals(journey).time,
        totals(journey).fuel,
        len(journey.stages),
    )
    assert way["stops"] == [key_of("veyra")]  # and not by the hidden lane from Oss to Tarn
    assert ann.ask("plan", ship=KESTREL, to=f"nav-{key_of('veyra')}@30,30")["ways"]
    assert ann.ask("read", ship=KESTREL, text="oss or tarn")["ends"] == [OSS, TARN]
    assert TARN in {trip["to"] for trip in ann.ask("survey", ship=KESTREL)["trips"]}
    secret, unknown = (ann.ask("plan", ship=KESTREL, to=key_of(id))["problem"] for id in ("nyx", "no such place"))
    assert secret == unknown


def test_a_question_that_takes_too_long_is_refused_and_the_next_is_answered(game, monkeypatch):
    ann = game.join()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "PLANNING_SECONDS", -1)
        assert "gives to one question" in ann.ask("plan", ship=KESTREL, to=TARN)["problem"]
    assert ann.ask("plan", ship=KESTREL, to=OSS)["ways"]


def test_a_browser_changes_only_its_own_pins_and_proposals(game):
    ann, bob = game.join(), game.join("bob")
    ann.ask("name", name="  Ann\u202e\n<b>")
    ann.ask("jot", key="a1", jotting=PIN | {"shared": True})
    ann.ask("jot", key="a2", jotting=PIN | {"text": "I am the traitor"})
    ann.ask("propose", key="t1", ship=KESTREL, to=TARN, via=[OSS])
    trip = bob.until(lambda: next((name for name in bob.board if name.startswith("trip:")), None))
    bob.ask("jot", key="a1", jotting=None, by=ann.me)
    bob.ask("withdraw", key="t1", by=ann.me)
    bob.ask("back", trip=trip)
    assert bob.board[f"note:{ann.me}:a1"]["jotting"]["name"] == "Cache" and trip in bob.board
    assert "traitor" not in "".join(bob.heard) and bob.board[f"player:{ann.me}"]["name"] == "Ann <b>"
    found = offers(game.host.board, game.on_air.shown().campaign)
    assert [(one.title, one.detail) for one in found] == [
        ("To Tarn via Oss", "Kestrel, from Ann <b>. Backed by Ann <b>, Someone"),
        ("Ann <b>: Cache", "Three crates"),
    ]
    ann.ask("withdraw", key="t1")
    assert not Board("campaign").all(Trip) and len(Board("campaign").all(Note)) == 3


def test_a_name_that_is_taken_needs_the_gms_word_and_then_the_notes_follow(game):
    ann, tablet = game.join(), game.join("a new address")
    ann.ask("name", name="Ann")
    ann.ask("jot", key="a1", jotting=PIN)
    tablet.ask("name", name="ANN")
    assert not tablet.items("note") and [one.name for one in game.host.board.all(Player).values()] == ["Ann", ""]
    (claim,) = offers(game.host.board, game.on_air.shown().campaign)
    game.host.board.recognise(claim.name)
    tablet.until(lambda: tablet.me == ann.me)
    assert tablet.items("note") == ann.items("note") and len(tablet.items("player")) == 1


def test_only_the_player_with_the_ship_answers_its_roll_and_only_once(game):
    ann, bob = game.join(), game.join("bob")
    assert "not one of the players' ships" in bob.ask("take", ship=key_of("shadow"))["problem"]
    ann.ask("take", ship=KESTREL)
    game.plot_to("Harrow")
    game.runner.go("type", confirmed=True)
    number = ann.until(lambda: ann.show.get("prompt"))["number"]
    assert "not being asked of you" in ann.ask("roll", number=number, typed="1")["problem"]
    game.host.board.grant(ann.me)
    for who, wrong in ((bob, number), (ann, number + 1)):
        assert "not being asked of you" in who.ask("roll", number=wrong, typed="1")["problem"]
    assert ann.ask("roll", number=number, typed="a six")["problem"] == "“a six” is not a roll of d%."
    entries = len(game.campaign.log)
    assert "problem" not in ann.ask("roll", number=number, typed="07")
    assert "problem" in ann.ask("roll", number=number, typed="99")
    while game.runner.run:
        game.runner.run.roll()
        game.runner.answered()
    assert "07" in list(game.campaign.log.values())[entries].account.roll


@pytest.mark.parametrize(
    ("limit", "message", "words"),
    [
        ("NOTES", lambda n: {"do": "jot", "key": f"k{n}", "jotting": PIN}, "at most 2 pins"),
        (
            "PROPOSALS",
            lambda n: {"do": "propose", "key": f"k{n}", "ship": KESTREL, "to": TARN, "via": [OSS] * n},
            "2 trips",
        ),
    ],
)
def test_what_one_player_may_store_is_limited(game, monkeypatch, limit, message, words):
    monkeypatch.setattr(limits, limit, 2)
    ann = game.join()
    replies = [ann.ask(**message(n)) for n in range(3)]
    assert ["problem" in reply for reply in replies] == [False, False, True] and words in replies[2]["problem"]


def test_a_message_too_large_ends_only_that_socket_and_pings_are_paced(game):
    ann, bob = game.join(), game.join("bob")
    bob.send("x" * (limits.MESSAGE_BYTES + 1))
    bob.until(lambda: bob.closed)
    for number in range(12):
        ann.send({"do": "ping", "id": 100 + number, "map": "galaxy", "point": [0, 0]})
    ann.ask("wake")
    assert 3 <= len(ann.pings) < 12


def test_idle_connections_keep_nobody_out_and_a_full_link_says_so(game, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 5)
    monkeypatch.setattr(limits, "BROWSERS", 2)
    ann = game.join()
    with ExitStack() as held:
        idle = [
            held.enter_context(socket.create_connection(("127.0.0.1", urlsplit(game.url).port), 60)) for _ in range(9)
        ]
        assert game.join("bob").ready and "problem" not in ann.ask("wake")
        assert idle[0].recv(1) == b""
    third = open_socket(game.url)
    assert b"The link is full" in third.recv_data(control_frame=True)[1]


FIELDS = ["token", "version", "name", "key", "jotting", "ship", "to", "via", "start", "goal", "trip", "map", "point"]
FIELDS += ["number", "typed", "text", "shared", "system"]
WORDS = [KESTREL, TARN, HARROW, "galaxy", "galaxy@1e400,nan", f"orbits-{key_of('veyra')}@9e11,-0", "nav-@1,1", "safety"]
_leaves = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=9), st.sampled_from(WORDS))
_values = st.recursive(
    _leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner)
)
_kinds = [
    "hello",
    "wake",
    "name",
    "jot",
    "propose",
    "withdraw",
    "back",
    "take",
    "ping",
    "roll",
    "plan",
    "look",
    "read",
    "",
    "edit",
]
_stops = st.sampled_from(WORDS)
_sound = {"ship": st.just(KESTREL), "key": st.just("k"), "to": _stops, "via": st.lists(_stops, max_size=2)}
_sound |= {
    "text": st.text(max_size=20),
    "name": st.text(max_size=20),
    "map": _stops,
    "point": st.tuples(st.floats(), st.floats()),
}
_messages = st.builds(
    lambda kind, sound, wild: {**sound, **wild, "do": kind},
    st.sampled_from(_kinds),
    st.fixed_dictionaries(_sound),
    st.dictionaries(st.sampled_from(FIELDS), _values, max_size=2),
)


def test_no_message_changes_the_campaign_or_anothers_things_or_goes_unanswered(game, monkeypatch, caplog):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 10_000)
    ann, eve = game.join(), game.join("eve")
    ann.ask("jot", key="k", jotting=PIN | {"shared": True})
    ann.ask("propose", key="k", ship=KESTREL, to=TARN)
    anns, before = dict(game.host.board.items), encode(game.campaign)

    @given(st.lists(_messages | st.text(max_size=30), max_size=5))
    def fuzz(batch):
        for message in batch:
            eve.replies.clear()
            eve.send(message if isinstance(message, str) else json.dumps(message | {"id": 1}))
            (reply,) = eve.until(lambda: eve.replies).values()
            assert "could not work that out" not in reply.get("problem", "")

    fuzz()
    eve.replies.clear()
    for text in ("[" * 50_000, '{"do":"name","name":"\\ud800"}', '{"do":"wake","id":1e999}', '{"do":' * 9000):
        eve.send(text)
    assert "problem" not in eve.ask("wake") and not caplog.records
    assert anns.items() <= game.host.board.items.items() and encode(game.campaign) == before


def every_byte(game):
    """What a browser is sent while it asks what it can, and the GM plots, shows and flies a trip."""
    ann = Browser(game.url, pump=game.pump)
    ann.until(lambda: ann.show)
    for to in (TARN, OSS, HARROW, key_of("nyx"), key_of("hole")):
        ann.ask("plan", ship=KESTREL, to=to)
    ann.ask("survey", ship=KESTREL)
    ann.ask("read", ship=KESTREL, text="Bolthole")
    game.plot_to("Tarn")
    game.on_air.show_route(True)
    ann.until(lambda: ann.show.get("route"))
    date = ann.map["head"]["date"]
    game.runner.advance("hour")
    ann.until(lambda: ann.map["head"]["date"] != date)
    pictures = [fetch(f"{game.url}pictures/{key_of(id)}")[:2] for id in ("chart", "plans")]
    ann.close()
    game.close()
    return sorted(ann.heard), pictures  # whether the map or the greeting comes first is a matter of timing


def test_twins_that_differ_in_secrets_send_the_same_bytes(start):
    plain, secret = world(), world()
    hidden = [
        r.System(id="hole", name="Bolthole", x=5.0, y=1.0, known="hidden"),
        r.Lane(id="in", a="veyra", b="hole"),
        r.Terrain(id="mines", system="oss", kind="asteroid-belt", shape=Circle((50.0, 50.0), 9.0), known="hidden"),
        r.Ship(id="spy", name="Spy", location=at("oss"), known="hidden"),
    ]
    secret.apply(secret.edit("", hidden))
    changed(secret, "tarn", notes="The duke's fleet", details=(("Garrison", "9"),))
    for campaign in (plain, secret):
        changed(campaign, "campaign", active_ship="kestrel")
    assert every_byte(start(secret)) == every_byte(start(plain))


@pytest.mark.parametrize(
    "pasted", ["https://Ab-c.example.com", " ab-c.example.com/ ", "https://ab-c.example.com/old-key/#galaxy"]
)
def test_a_tunnels_address_is_read_however_it_was_copied(pasted):
    assert tunnel_origin(pasted) == "https://ab-c.example.com"


@pytest.mark.parametrize("pasted", ["file:///x", "two words", "https://", "https://a:b@c.example", "a.example:port"])
def test_what_is_not_a_tunnels_address_is_named(pasted):
    with pytest.raises(NavigatorError, match="not a tunnel's address"):
        tunnel_origin(pasted)
