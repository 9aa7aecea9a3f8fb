"""What the players have left at the link, in words and places that the GM's window can use."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Journey
from navigator.campaign.space.whereabouts import title_of
from navigator.document.journal import digest
from navigator.errors import NavigatorError
from navigator.files.saving import store, stored
from navigator.link.address import make_link_folder
from navigator.link.board import Board, Note, Player, Trip
from navigator.link.stops import course_named, course_words, crews_ship, location_named

_MOST_NOTES = 200  # the latest, so that no number of them can slow the GM's window


@dataclass(frozen=True)
class Offer:
    kind: Literal["claim", "ship", "trip", "note"]
    name: str  # on the board; for a claim or a ship, the player's id
    title: str
    detail: str = ""
    journey: Journey | None = None  # of a trip
    location: Location | None = None  # of a pin or note, if it is on the map


def offers(board: Board, players: Campaign) -> list[Offer]:
    """Those that wait for the GM's answer are first. One that names something no longer on the map is left out."""
    found = []
    people = board.all(Player).values()

    def name_of(id: str) -> str:
        return board.player(id).name or "Someone"

    for player in people:
        if player.claims:
            found.append(Offer("claim", player.by, f"A new browser says that it is {name_of(player.claims)}"))
        with suppress(NavigatorError):
            ship = crews_ship(players, player.wants)
            found.append(Offer("ship", player.by, f"{name_of(player.by)} asks for {title_of(ship)}"))
    for name, trip in board.all(Trip).items():
        with suppress(NavigatorError):
            ship = crews_ship(players, trip.ship)
            course = course_named(players, trip.to, trip.via, goal=trip.goal)
            backers = ", ".join(name_of(one.by) for one in people if one.backs == name)
            detail = f"{title_of(ship)}, from {name_of(trip.by)}" + (f". Backed by {backers}" if backers else "")
            journey = Journey(id="proposed", course=course, ship=ship.id)
            found.append(Offer("trip", name, course_words(players, course), detail, journey))
    written = ((name, note, note.jotting) for name, note in reversed(board.all(Note).items()) if note.jotting)
    shared = (one for one in written if one[2].shared and (one[2].map or one[2].text))
    for name, note, jotting in islice(shared, _MOST_NOTES):
        location = None
        with suppress(NavigatorError):
            stop = f"{jotting.map}@{jotting.point[0]},{jotting.point[1]}" if jotting.point else note.key
            location = location_named(players, stop)
        title = f"{name_of(note.by)}: {jotting.name}"
        found.append(Offer("note", name, title, jotting.text, location=location))
    return found


def not_yet_seen(campaign_id: str, found: list[Offer]) -> list[Offer]:
    """Those that the last call was not given. It remembers them across runs of the program."""
    path = make_link_folder(campaign_id) / "offered.json"
    seen = stored(path, list[str]) or []
    digests = [digest(msgspec.json.encode([one.kind, one.name, one.title, one.detail]))[:16] for one in found]
    if digests != seen:
        with suppress(NavigatorError):  # at worst they are offered again
            store(path, digests)
    known = set(seen)
    return [offer for offer, one in zip(found, digests, strict=True) if one not in known]
