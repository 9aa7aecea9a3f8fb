"""The messages and pictures that are posted to the players. All of it is made from what the gate gives."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Track
from navigator.campaign.space.indexes import spacing
from navigator.campaign.time.calendar import date_of
from navigator.export.discord import Message
from navigator.export.formats import FORMATS, Options, exported, file_name, route_overlay
from navigator.geometry.camera import Box
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.play.gate import Shown
from navigator.play.players_camera import knows, sheet_of_ship
from navigator.players.chat import chat_summary, inert
from navigator.players.recap import entries_since
from navigator.progress import Progress, unwatched
from navigator.render.print.pictures import png
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Rulebook

_SIZE = (1280, 900)


def route_message(players: Campaign, route: Itinerary) -> Message:
    """Its picture is of the galaxy if the route leaves its system, and otherwise of the map that it is flown on."""
    text = chat_summary(players, route)
    tracks = [stage.track for stage in route.stages if stage.track]
    box = _box_round(players, tracks)
    sheet = Sheet(tracks[0].view, tracks[0].system, tracks[0].around) if tracks and not box else Sheet()
    return Message(text, "route.png", png(players, sheet, _SIZE, overlay=route_overlay(route), box=box))


def track_picture(players: Campaign, since: float) -> bytes:
    """It shows the galaxy if the crew left a system since that hour, and otherwise the map that they flew most."""
    tracks = [entry.told.track for entry in entries_since(players, since) if entry.told and entry.told.track]
    sheets = Counter(Sheet(track.view, track.system, track.around) for track in tracks)
    known = [sheet for sheet, _ in sheets.most_common() if knows(players, sheet)]
    sheet = Sheet() if Sheet() in known else next(iter(known), sheet_of_ship(players, players.ship))
    overlay = Overlay(tuple(DrawnRoute(track, "logged") for track in tracks))
    return png(players, sheet, _SIZE, overlay=overlay, box=_box_round(players, tracks))


def hand_out_message(rulebook: Rulebook, shown: Shown, progress: Progress = unwatched) -> Message:
    players = shown.campaign
    format = FORMATS["html"]
    settings = players.settings
    page = exported(
        rulebook, players, format, Options(new=shown.new, changed=shown.changed, since=shown.since), progress
    )
    date = inert(date_of(settings, settings.clock))
    text = f"**{inert(settings.name)}**\nThe map at {date}. Save the file, and open it in a browser."
    return Message(text, file_name(players, format), page)


def overview(players: Campaign) -> bytes:
    return png(players, Sheet(), _SIZE)


def _box_round(players: Campaign, tracks: Sequence[Track]) -> Box | None:
    """The part of the galaxy that the tracks cross, with a margin. It is None if they stay inside systems."""
    if not (points := [point for track in tracks if track.view == "galaxy" for point in track.points]):
        return None
    room = max(float(np.ptp(points, axis=0).max()) * 0.35, spacing(players) * 2)
    left, top = np.min(points, axis=0).tolist()
    right, bottom = np.max(points, axis=0).tolist()
    return left - room, top - room, right + room, bottom + room
