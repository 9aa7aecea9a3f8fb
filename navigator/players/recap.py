"""An evening as a story to post. It leads with what mattered, and is made from the players' campaign alone."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.naming.spots import spot_at
from navigator.campaign.parts.facts import Fate, Part, Spot
from navigator.campaign.records import LogEntry, Settings, Ship, Thing
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of, day_of
from navigator.figures import number, rough_duration, spaced
from navigator.players.chat import MOST_CHARACTERS, inert
from navigator.players.missions import hours_late
from navigator.players.recap_timeline import StoryBeat, timeline
from navigator.players.recap_words import quoted, ship_name, where
from navigator.travel.fly.logbook import takes_part
from navigator.travel.words.entries import account_of, part_name
from navigator.travel.words.notices import listed

_MOST_FOUND = 25
_MOST_QUIET_MEETINGS = 5  # past this many encounters, only those in which something happened lead the recap
_DISCOVERED = ("systems", "places", "terrain", "regions", "factions", "ships")
_LOSSES: dict[Fate, str] = {"destroyed": "was destroyed", "ejected": "was lost", "stranded": "was stranded"}
_MARKS = {"met": "✓", "failed": "✗", "open": "○"}
_PROGRESS = {"met": "", "failed": " (failed)", "open": " (not yet)"}


class _Loss(NamedTuple):
    hour: float
    ship: str  # its id, if it is still on the map
    name: str
    fate: Fate
    spot: Spot | None
    entry: str = ""  # the id of the entry that tells of it
    in_a_fight: bool = False


def entries_since(players: Campaign, since: float, new: Collection[str] = ()) -> list[LogEntry]:
    """Those that ended after that hour, or took no time at it and belong to what follows, as any in `new` do."""
    log = players.log.values()
    entries = [one for one in log if one.when >= since or one.when + one.account.hours > since + 1e-6]
    # No time passes between two evenings, so the last one's homecoming and note bear the hour at which this began.
    before_any_time = list(takewhile(lambda one: one.when == since and not one.account.hours, entries))
    if len(before_any_time) < len(entries) < len(log):
        older = takewhile(lambda one: one.id not in new, before_any_time)
        closing = [index for index, one in enumerate(older, 1) if one.kind in ("note", "dock")]
        entries = entries[max(closing, default=0) :]
    return sorted(entries, key=lambda entry: entry.when)


def recap(players: Campaign, since: float, new: Collection[str] = ()) -> list[str]:
    """Paragraphs of Markdown, in which users' text can do nothing. `new` has the ids of what is news to them."""
    entries = entries_since(players, since, new)
    losses = _losses(players, entries)
    sections = {
        "Losses": [_loss_text(players, loss) for loss in losses],
        "Encounters": list(_encounters(players, entries)),
        **dict(_missions(players, since)),
        "Discovered": _discoveries(players, new),
    }
    story = ["\n".join([f"**{title}**", *lines]) for title, lines in sections.items() if lines]
    notes = [one for one in entries if one.kind == "note"]
    story += filter(None, ("\n".join(quoted(note.story)) for note in notes))
    fates: dict[str, list[StoryBeat]] = {}
    for loss in losses:
        said = f"**{loss.name} is {'lost' if loss.fate == 'ejected' else loss.fate}.**"
        fates.setdefault(loss.entry, []).append(StoryBeat(loss.hour, "says", said))
    story += timeline(players, [one for one in entries if one.kind != "note"], fates)
    return [_heading(players, entries), *(story or ["Nothing of note has happened yet."])]


def recap_markdown(players: Campaign, since: float, new: Collection[str] = ()) -> str:
    return as_markdown(recap(players, since, new))


def as_markdown(story: list[str]) -> str:
    return "\n\n".join(one.replace("\n", "\n\n") for one in story) + "\n"


def messages(story: list[str]) -> list[str]:
    """Each fits one Discord message. They break between paragraphs where they can, and else between words."""
    parts = [""]
    for paragraph in story:
        for piece in textwrap.wrap(paragraph, MOST_CHARACTERS, replace_whitespace=False, break_on_hyphens=False):
            if parts[-1] and len(parts[-1]) + 2 + len(piece) > MOST_CHARACTERS:
                parts.append("")
            parts[-1] += f"\n\n{piece}" if parts[-1] else piece
    return parts


def _heading(players: Campaign, entries: Sequence[LogEntry]) -> str:
    settings = players.settings
    began = min(entries[0].when, settings.clock) if entries else settings.clock
    dates = " to ".join(dict.fromkeys(_date(settings, hour) for hour in (began, settings.clock)))
    lasted = f" · {rough_duration(settings.clock - began)}" if settings.clock > began else ""
    return f"## {inert(settings.name)}\n*{dates}{lasted}*"


def _date(settings: Settings, hour: float) -> str:
    """The era in a date is the GM's own text."""
    day = day_of(settings, hour)
    return date_of(settings, hour).replace(day, inert(day))


def _losses(players: Campaign, entries: Sequence[LogEntry]) -> list[_Loss]:
    """One for each ship. A fight says more than the stage that it cut short."""
    losses = sorted(_logged_losses(players, entries), key=lambda loss: (loss.in_a_fight, loss.hour))
    by_ship = {loss.ship or loss.name: loss for loss in losses}
    wrecks = [ship for ship in players.ships.values() if ship.crewed and ship.status == "destroyed"]
    unlogged = (_unlogged_loss(players, entries, ship) for ship in wrecks if ship.id not in by_ship)
    return sorted([*by_ship.values(), *filter(None, unlogged)], key=lambda loss: loss.hour)


def _logged_losses(players: Campaign, entries: Sequence[LogEntry]) -> Iterator[_Loss]:
    for entry in entries:
        account = entry.account
        if account.fate in _LOSSES:
            ship = players.ships.get(entry.ship)
            wreck = spot_at(ship.location) if ship and ship.status == account.fate else None
            spot = wreck if account.end else account.start
            yield _Loss(entry.when + account.hours, entry.ship, ship_name(players, entry), account.fate, spot, entry.id)
        for part in account.parts:
            if part.fate in _LOSSES and not part.opposing:
                name = inert(part_name(players, part))
                yield _Loss(entry.when, part.ship, name, part.fate, account.start, entry.id, in_a_fight=True)


def _unlogged_loss(players: Campaign, entries: Sequence[LogEntry], ship: Ship) -> _Loss | None:
    """An older log does not say that the GM marked a ship destroyed, so it is dated by the ship's last entry."""
    last = next((one for one in reversed(players.log.values()) if takes_part(one, ship.id)), None)
    if not entries or (last not in entries if last else len(entries) < len(players.log)):
        return None
    hour = last.when + last.account.hours if last else players.settings.clock
    return _Loss(hour, ship.id, inert(title_of(ship)), "destroyed", spot_at(ship.location))


def _loss_text(players: Campaign, loss: _Loss) -> str:
    ship = players.ships.get(loss.ship)
    pilot = inert(ship.pilot) if ship and ship.pilot != ship.name else ""
    name = f"{loss.name}, flown by {pilot}," if pilot and loss.fate != "ejected" else loss.name
    text = spaced("▸", name, _LOSSES[loss.fate], where(players, loss.spot))
    return f"{text}. {pilot or 'The pilot'} ejected." if loss.fate == "ejected" else f"{text}."


def _encounters(players: Campaign, entries: Sequence[LogEntry]) -> Iterator[str]:
    met = [one for one in entries if one.kind == "encounter" or (one.kind == "contact" and _was_fought(one))]
    for entry in met:
        if len(met) > _MOST_QUIET_MEETINGS and not (_was_fought(entry) or entry.story):
            continue
        account = account_of(players, entry)
        said = [spaced("▸", inert(account.outcome), where(players, account.start)) + "."]
        if fates := _fates([part for part in account.parts if part.opposing]):
            said.append(f"Of those, {fates}." if sum(part.opposing for part in account.parts) > 1 else f"It {fates}.")
        ours = [part for part in account.parts if not part.opposing]
        hurt = [part for part in ours if part.damage and part.fate not in _LOSSES]
        if hurt:
            said.append(
                f"{listed([f'{inert(part_name(players, one))} took {number(one.damage)}' for one in hurt])} damage."
            )
        if fled := [inert(part_name(players, part)) for part in ours if part.fate == "fled"]:
            said.append(f"{listed(fled)} broke off.")
        yield " ".join([*said, *quoted(entry.story)])


def _was_fought(entry: LogEntry) -> bool:
    return any(part.damage or part.fate for part in entry.account.parts)


def _fates(theirs: Sequence[Part]) -> str:
    """Such as "3 were destroyed and 1 fled"."""
    tally = Counter("fled" if part.fate == "fled" else "destroyed" for part in theirs if part.fate)
    if len(theirs) == 1:
        return "fled" if tally["fled"] else "was destroyed" if tally else ""
    destroyed = f"{tally['destroyed']} {'was' if tally['destroyed'] == 1 else 'were'} destroyed"
    return listed([*[destroyed] * bool(tally["destroyed"]), *[f"{tally['fled']} fled"] * bool(tally["fled"])])


def _missions(players: Campaign, since: float) -> Iterator[tuple[str, list[str]]]:
    """Those under way or ended since that hour, each with how its objectives stand."""
    begun = (one for one in players.missions.values() if one.began is not None)
    for mission in sorted(begun, key=lambda one: (one.began, one.id)):
        ended = mission.ended
        if ended is not None and ended <= since and (mission.began or 0) < since:
            continue
        lines = []
        for objective in mission.objectives:
            progress = " (not done)" if ended is not None and objective.state == "open" else _PROGRESS[objective.state]
            lines += [f"{_MARKS[objective.state]} {inert(objective.text)}{progress}"] if objective.text else []
        if (late := hours_late(players, mission) or 0) > 0:
            lines.append(f"The deadline was missed by {rough_duration(late)}.")
        lines += quoted(mission.told)
        yield f"Mission: {inert(title_of(mission))}", lines or ["Under way." if ended is None else "Done."]


def _discoveries(players: Campaign, new: Collection[str]) -> list[str]:
    things = [one for id in new if isinstance(one := players.get(id), Thing) and one.table in _DISCOVERED]
    names = sorted({one.name for one in things if one.name and not getattr(one, "crewed", False)}, key=sort_key)
    return [f"New on the chart: {listed([inert(name) for name in names], _MOST_FOUND)}."] if names else []
