"""An evening as a short story of legs, dates, rolls and discoveries. It is made from the players' campaign alone."""

import textwrap
from collections.abc import Collection, Iterator
from itertools import groupby

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.records import LogEntry, Thing
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account
from navigator.figures import duration, number
from navigator.players.chat import MOST_CHARACTERS, inert

_MOST_FOUND = 25
_MOST_EVENTS = 4  # of one stage
_MOST_ENTRIES = 400


def entries_since(players: Campaign, since: float) -> list[LogEntry]:
    """Those that ended after that hour, or took no time at it."""
    entries = (
        one
        for one in players.log.values()
        if one.told and (one.when >= since or one.when + one.told.hours > since + 1e-6)
    )
    return sorted(entries, key=lambda entry: entry.when)[-_MOST_ENTRIES:]


def recap(players: Campaign, since: float, new: Collection[str] = ()) -> list[str]:
    """Paragraphs of Markdown, in which users' text can do nothing. `new` holds the ids of what was revealed."""
    settings, entries = players.settings, entries_since(players, since)
    accounts = [entry.told for entry in entries if entry.told]
    hours, fuel = (
        settings.clock - (entries[0].when if entries else settings.clock),
        sum(max(one.fuel, 0) for one in accounts),
    )
    dates = " to ".join(dict.fromkeys(date_of(settings, hour) for hour in (settings.clock - hours, settings.clock)))
    sums = [dates, duration(hours) if hours > 0 else "", f"{number(fuel, 1)} fuel burnt" if fuel else ""]
    story = [f"## {inert(settings.name)}\n*{' · '.join(filter(None, sums))}*"]
    for (day, ship), told in groupby(
        entries, lambda one: (date_of(settings, one.when).rpartition(" ")[0], one.told and one.told.ship)
    ):
        sentences = (sentence for entry in told if entry.told for sentence in _sentences(entry.told))
        story.append(f"**{' · '.join(filter(None, [day, inert(ship or '')]))}**\n{' '.join(sentences)}")
    things = (players.get(id) for id in new)
    found = sorted(
        {one.name for one in things if isinstance(one, Thing) and one.name and one.table != "lanes"}, key=sort_key
    )
    more = f", and {len(found) - _MOST_FOUND:,} more" if found[_MOST_FOUND:] else ""
    story += [f"**Discovered**\nNew on the chart: {', '.join(map(inert, found[:_MOST_FOUND]))}{more}."] if found else []
    return story if story[1:] else [*story, "Nothing has happened yet."]


def recap_markdown(players: Campaign, since: float, new: Collection[str] = ()) -> str:
    return "\n\n".join(one.replace("\n", "\n\n") for one in recap(players, since, new)) + "\n"


def messages(story: list[str]) -> list[str]:
    """Each fits one Discord message. They break between paragraphs where they can, and else between words."""
    parts = [""]
    for paragraph in story:
        for piece in textwrap.wrap(paragraph, MOST_CHARACTERS, replace_whitespace=False, break_on_hyphens=False):
            if parts[-1] and len(parts[-1]) + 2 + len(piece) > MOST_CHARACTERS:
                parts.append("")
            parts[-1] += f"\n\n{piece}" if parts[-1] else piece
    return parts


def _sentences(told: Account) -> Iterator[str]:
    title, origin, destination, outcome = (
        inert(text) for text in (told.title, told.origin, told.destination, told.outcome)
    )
    way = f"from {origin} to {destination}" if destination else f"at {origin}"
    took = f", {duration(told.hours)}" if told.hours and told.destination else ""
    roll = f" (rolled {inert(told.roll)})" if told.roll else ""
    yield f"On to {destination}{took}{roll}." if destination and told.track else f"{title} {way}{roll}."
    events = [line.text for line in told.lines if not line.why and line.tone != "plain"][-_MOST_EVENTS:]
    yield from (f"{inert(event).rstrip('.')}." for event in events)
    if outcome and told.outcome not in ("Arrived", *events):
        stress = "**" if told.met or told.tone == "danger" else ""
        yield f"{stress}{outcome.rstrip('.')}.{stress}"
