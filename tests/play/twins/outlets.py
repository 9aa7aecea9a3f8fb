"""Every way in which something reaches the players, as bytes by name. A new outlet belongs here."""

import io
import re
from contextlib import redirect_stderr, redirect_stdout

import msgspec

from navigator.cli import main
from navigator.errors import NavigatorError
from navigator.export.formats import FORMATS, Options, copy_for, exported
from navigator.files.format import encode
from navigator.geometry.scene import Sheet
from navigator.link.feed import Given
from navigator.play.gate import Showing, for_players
from navigator.rulesets import rulebook

# A PDF is stamped with the time of day and a random id.
_STAMPS = re.compile(rb"D:\d{14}|\d{4}-\d\d-\d\dT[\d:+-]+|uuid:[\w-]+|/ID \[[^\]]*\]")
_QUICK = [one for one in FORMATS.values() if not one.drawn and one.id != "html"]


def on_air(table):
    """The player window and the live link show these, and chat is copied from them."""
    shown = table.on_air.shown()
    try:
        chat = table.on_air.for_chat()
    except NavigatorError:
        chat = ""  # the GM is told why, and nothing is copied
    players = shown.campaign.copy()
    for name, held in players.tables.items():  # as a hand-out orders them
        players.tables[name] = held if name == "log" else dict(sorted(held.items()))
    return {"map": encode(players), "frame": msgspec.json.encode(table.on_air.frame()), "chat": chat.encode()}


def link(table, feed):
    """What a browser that has kept up with the feed is sent next."""
    shown, version = table.on_air.shown(), feed.version
    feed.update(Given(table.on_air.frame(), shown.campaign.snapshot(), shown.handout, hosted=True))
    return {"link map": feed.map_since(version), "link show": msgspec.json.encode(feed.show)}


def cards(campaign):
    players = for_players(rulebook(), campaign).campaign
    ids = sorted(record.id for record in players)
    return {
        f"card {id}": repr(for_players(rulebook(), campaign, Showing(card=id), players).card).encode() for id in ids
    }


def hand_outs(campaign, *, every=False, plot=None):
    """The page and the pictures are slow, so they are made only with `every`."""
    shown = copy_for(rulebook(), campaign, plot, everything=False)
    options = Options(sheet=Sheet(), size=320, route=shown.route, new=shown.new, since=shown.since)
    formats = FORMATS.values() if every else _QUICK
    files = {f"export {one.id}": exported(rulebook(), shown.campaign, one, options) for one in formats}
    return {name: _STAMPS.sub(b"", data) if data.startswith(b"%PDF") else data for name, data in files.items()}


def command_line(campaign, folder, *commands):
    """Both twins are saved under one name, since a message may give it."""
    path = folder / "twin.starmap"
    path.write_bytes(encode(campaign))
    printed = {}
    for command, *flags in commands:
        out = io.StringIO()
        with redirect_stdout(out), redirect_stderr(out):
            code = main([command, str(path), "--players", *flags])
        printed[" ".join([command, *flags])] = f"{code} {out.getvalue()}".encode()
    return printed


def differences(first, second):
    """For each outlet that differs, the stretch of both where they first do."""
    found = {}
    for name in first.keys() | second.keys():
        ours, theirs = first.get(name, b""), second.get(name, b"")
        if ours != theirs:
            pairs = enumerate(zip(ours, theirs, strict=False))
            at = next((index for index, (a, b) in pairs if a != b), min(len(ours), len(theirs)))
            found[name] = tuple(one[max(at - 90, 0) : at + 90] for one in (ours, theirs))
    return found
