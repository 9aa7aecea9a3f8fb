"""What is posted to Discord. All of it is made from what the gate gives."""

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.indexes import spacing
from navigator.campaign.time.calendar import date_of
from navigator.export.discord import Message
from navigator.export.formats import FORMATS, Options, exported, file_name, route_overlay
from navigator.geometry.scene import Sheet
from navigator.play.gate import Shown
from navigator.players.chat import chat_summary, inert
from navigator.progress import Progress, unwatched
from navigator.render.print.pictures import png
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Rulebook

_SIZE = (1280, 900)


def route_message(players: Campaign, route: Itinerary) -> Message:
    """Its picture is of the galaxy if the route leaves its system, and otherwise of the map that it is flown on."""
    text = chat_summary(players, route)
    tracks = [stage.track for stage in route.stages if stage.track]
    sheet = Sheet(tracks[0].view, tracks[0].system, tracks[0].around) if tracks else Sheet()
    box = None
    if points := [point for track in tracks if track.view == "galaxy" for point in track.points]:
        room = max(float(np.ptp(points, axis=0).max()) * 0.35, spacing(players) * 2)
        (left, top), (right, bottom) = np.min(points, axis=0).tolist(), np.max(points, axis=0).tolist()
        sheet = Sheet()
        box = left - room, top - room, right + room, bottom + room
    return Message(text, "route.png", png(players, sheet, _SIZE, overlay=route_overlay(route), box=box))


def hand_out_message(rulebook: Rulebook, shown: Shown, progress: Progress = unwatched) -> Message:
    players, format = shown.campaign, FORMATS["html"]
    settings = players.settings
    page = exported(
        rulebook, players, format, Options(new=shown.new, changed=shown.changed, since=shown.since), progress
    )
    date = inert(date_of(settings, settings.clock))
    text = f"**{inert(settings.name)}**\nThe map at {date}. Save the file, and open it in a browser."
    return Message(text, file_name(players, format), page)


def overview(players: Campaign) -> bytes:
    return png(players, Sheet(), _SIZE)
