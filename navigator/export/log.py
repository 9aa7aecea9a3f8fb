"""The log as Markdown and as CSV. A GM's copy tells what happened, and a players' what the crew experienced."""

import html
import re

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import LogEntry
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account, Line
from navigator.figures import duration, from_to, number
from navigator.files.csv_cells import COPY, GM_COPY, csv_bytes
from navigator.play.gate import for_players
from navigator.rulesets import rulebook
from navigator.travel.words.entries import account_of

_COLUMNS = ("When", "Ship", "Stage", "From", "To", "Roll", "Outcome")
_MARKUP = re.compile(r"[\\`*_\[\]|~#$]")
_LIST_MARK = re.compile(r"^(\d*)([-+]|(?<=\d)[.)](?= |$))")


class _Gain(float):
    """Fuel taken on. It is written with its plus sign, and is still a number to a spreadsheet."""

    def __str__(self) -> str:
        return f"{float(self):+}"


def log_csv(campaign: Campaign) -> bytes:
    for_gm = campaign.settings.audience == "gm"
    noted = for_gm or any(entry.notes for entry in campaign.log.values())
    header = [*_COLUMNS, "Hours", "Fuel", "Details"]
    header += ["GM notes", "Players were told", COPY] if for_gm else ["Notes"] if noted else []
    players = for_players(rulebook(), campaign).campaign if for_gm and campaign.log else campaign
    rows = (
        [
            *_cells(campaign, entry, account := account_of(campaign, entry)),
            round(account.hours, 4),
            round(account.fuel, 4) if account.fuel >= 0 else _Gain(round(-account.fuel, 4)),
            "; ".join(_details(account)),
            entry.notes,
            _gist(players, entry.id) if for_gm else "",
            GM_COPY,
        ][: len(header)]
        for entry in campaign.log.values()
    )
    return csv_bytes(header, rows)


def log_markdown(campaign: Campaign) -> bytes:
    settings = campaign.settings
    page = [f"# {escaped(settings.name)}: log", ""]
    if settings.audience == "gm":
        page += [f"**{GM_COPY}.** It holds what the players do not know.", ""]
    if not campaign.log:
        return "\n".join([*page, "Nothing has been logged yet.", ""]).encode()
    page += [_row(["No.", *_COLUMNS, "Time", "Fuel"]), "|--:|" + "---|" * len(_COLUMNS) + "--:|--:|"]
    details = []
    for position, entry in enumerate(campaign.log.values(), 1):
        account = account_of(campaign, entry)
        figures = [duration(account.hours) if account.hours else "", fuel_text(account.fuel)]
        page.append(_row([str(position), *_cells(campaign, entry, account), *figures]))
        points = _details(account) + ([f"Notes: {entry.notes}"] if entry.notes else [])
        if points:
            details += ["", f"## {position}. {escaped(heading(account))}".rstrip(), ""]
            details += ["- " + _LIST_MARK.sub(r"\1\\\2", escaped(point)) for point in points]
    return "\n".join([*page, *details, ""]).encode()


def escaped(text: str) -> str:
    """One line of Markdown that shows the text as it is."""
    return _MARKUP.sub(r"\\\g<0>", html.escape(" ".join(text.split()), quote=False))


def fuel_text(fuel: float) -> str:
    """What was burnt, or with a plus sign what was taken on."""
    return number(fuel, 1) if fuel > 0 else f"+{number(-fuel, 1)}" if fuel else ""


def heading(account: Account) -> str:
    """Such as "Transit: Harrow → Gate"."""
    way = from_to(account.origin, account.destination)
    return ": ".join(filter(None, [account.title, way]))


def line_text(line: Line) -> str:
    """A label comes before its figure, and a sentence after its date."""
    why = "; ".join(filter(None, [line.why.removesuffix("."), "house rule" if line.house else ""]))
    parts = [line.value, line.text] if line.text.endswith((".", "!", "?")) else [line.text, line.value]
    return ": ".join(filter(None, parts)) + (f" ({why})" if why else "")


def _cells(campaign: Campaign, entry: LogEntry, account: Account) -> list[str]:
    when = date_of(campaign.settings, entry.when)
    return [when, account.ship, account.title, account.origin, account.destination, account.roll, account.outcome]


def _details(account: Account) -> list[str]:
    return [*filter(None, [account.check]), *map(line_text, account.lines)]


def _gist(players: Campaign, id: str) -> str:
    """What the players read of an entry."""
    if id not in players.log:
        return "Nothing"
    told = account_of(players, players.log[id])
    return "; ".join(filter(None, [heading(told), told.outcome, *_details(told)]))


def _row(cells: list[str]) -> str:
    return "| " + " | ".join(map(escaped, cells)) + " |"
