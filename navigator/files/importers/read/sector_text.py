"""Traveller's sector files as tables, by Traveller Map's "Sector Data File Formats".

T5 files name their fields in a header. Older ones have none, and a world is whatever line has a hex and a profile.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from navigator.files.importers.notices import Notice, Where, quoted
from navigator.files.importers.read.roles import header_word
from navigator.files.importers.read.tables import Table

_FIELDS = ("Name", "Hex", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars")
_UWP = r"(?P<UWP>[A-Za-z?][0-9A-Za-z?]{6}-[0-9A-Za-z?-])"
_PROFILE = re.compile(rf"(?<![\w-]){_UWP}(?![\w-])")
# A name may hold four digits too, and a long one runs into the hex.
_NAME_FIRST = re.compile(rf"(?P<Name>.*?)(?P<Hex>\d{{4}})\s+{_UWP}(?P<rest>(\s.*)?)")
_HEX_FIRST = re.compile(rf"\s*(?P<Hex>\d{{4}})\s(?P<Name>.*?){_UWP}(?P<rest>(\s.*)?)")
_BASE = re.compile(r"\s{1,3}([A-Z]{1,2}|[r1-9*-])(?!\S)")
# Zone, PBG and allegiance may run together, as in R456Im. What looks like "G2 V" is a star, and no allegiance.
_TAIL = re.compile(
    r"(?<!\S)((?P<Zone>[A-Z-])\s{0,3})?(?P<PBG>[\dX?][\dA-FX?]{2})(\s+\d\d?(?=\s+\w))?"
    r"(\s*(?![OBAFGKM]\d ?[IV])(?P<Allegiance>[A-Za-z?-][\w?-]|\d[A-Za-z]|\w{4}))?(\s+(?P<Stars>.*))?$"
)
_TRADER = re.compile(r" (?P<Bases>.) (?P<Remarks>.{15})(?P<Allegiance>\w\w) (?P<Zone>[AR ]) (?P<giant>[G ])")
# The oldest lists end in the zone, and then a G if there is a gas giant.
_ZONE_AND_GIANT = re.compile(r"(?P<Remarks>.*?)(?:\s+(?P<Zone>[AR]))?(?:\s+(?P<giant>G))?")
_STARS = re.compile(r"([OBAFGKM]\d ?(I[ab]?|III?|IV|VI?|D)\b[/, ]*)+")
_UNNAMED = re.compile(r"[A-P]-\d\d?")
_BROKEN = re.compile(r"\d{3}.*\s\w{5,9}-")
RULE = re.compile(r"\s*-+( +-+){2,}\s*")
_LONGEST = 400  # letters in a world's line
# The one letter of an older file, as T5 writes it.
_BASES = {"A": "NS", "B": "NW", "F": "KM", "G": "K", "H": "CK", "J": "K", "U": "RT", "X": "W", "Y": "D", "Z": "KM"}


def header_line(lines: list[str]) -> int | None:
    """Which line names the fields of a T5 file, however much comes before it."""
    for at, line in enumerate(lines):
        if "uwp" in line.lower() and not line.startswith("#"):
            cells = re.split(r"[\t,;|]" if re.search(r"[\t,;|]", line) else " ", line)
            if {"hex", "uwp"} <= set(map(header_word, cells)):
                return at
    return None


def spans_over(rule: str) -> list[tuple[int | None, int | None]]:
    """Where each fixed column starts and ends. One starts at each run of dashes in the line under the header."""
    return list(pairwise([0, *(match.start() for match in list(re.finditer("-+", rule))[1:]), None]))


def column_table(name: str, lines: list[str], start: int) -> Table | None:
    """T5 in columns, which start where the dashes under the header do; None if the worlds do not keep to them."""
    if start + 1 == len(lines) or not RULE.fullmatch(rule := lines[start + 1]):
        return None
    spans = spans_over(rule)
    table = Table(name, [lines[start][left:right].strip() for left, right in spans], [], [])
    if not {"hex", "uwp"} <= set(words := list(map(header_word, table.header))):
        return None
    for number, line in enumerate(lines[start + 2 :], start + 3):
        if line.strip() and not line.startswith("#") and line != lines[start] and not RULE.fullmatch(line):
            table.rows.append([line[left:right].strip() for left, right in spans])
            table.numbers.append(number)
    hex, uwp = words.index("hex"), words.index("uwp")
    sound = sum(len(row[hex]) == 4 and " " not in row[uwp] for row in table.rows)
    return table if sound * 2 >= len(table.rows) else None


def headerless_table(name: str, lines: list[str]) -> Table | None:
    """None if no line is a world's."""
    data = [(number, line.rstrip()) for number, line in enumerate(lines, 1) if line[:1] not in "#$@"]
    likely = [line for _, line in data if len(line) < _LONGEST and _PROFILE.search(line)]
    orders = sorted((_NAME_FIRST, _HEX_FIRST), key=lambda order: -sum(bool(order.fullmatch(one)) for one in likely))
    if not any(map(orders[0].fullmatch, likely)):
        return None
    name_last = _names_come_last([world for line in likely if (world := orders[0].fullmatch(line))])
    table = Table(name, list(_FIELDS), [], [], given={0: "name", 1: "hex", 8: "star"})
    for number, line in data:
        if len(line) < _LONGEST and (world := orders[0].fullmatch(line) or orders[1].fullmatch(line)):
            fields = dict(_fields_before_name(world) if name_last else _fields(world))
            table.rows.append([" ".join(fields.get(field, "").split()) for field in _FIELDS])
            table.numbers.append(number)
        elif _BROKEN.search(line[:_LONGEST]) and not line.lstrip().startswith("--"):
            table.notices.append(
                Notice(Where(name, number), "skipped, as its hex or profile is mistyped", quoted(line))
            )
            table.unread += 1
    return table


def _fields(world: re.Match[str]) -> Iterator[tuple[str, str]]:
    name, rest = world["Name"].strip().rstrip(".+"), world["rest"]
    yield from (("Name", "" if _UNNAMED.fullmatch(name) else name), ("Hex", world["Hex"]), ("UWP", world["UWP"]))
    base = _BASE.match(rest)
    start = base.end() if base else 0
    if base and base[1] != "*":
        yield "Bases", _BASES.get(base[1], base[1])
    if tail := _TAIL.search(rest, start):
        yield "Remarks", rest[start : tail.start()]
        yield from tail.groupdict("").items()
    elif trader := _TRADER.match(rest.ljust(25)):  # the first format of all, which says only whether there is a giant
        yield from ((field, trader[field]) for field in ("Remarks", "Allegiance", "Zone"))
        yield "PBG", "??1" if trader["giant"] == "G" else "??0"
    elif oldest := _ZONE_AND_GIANT.fullmatch(rest, start):
        yield from (("Remarks", oldest["Remarks"]), ("Zone", oldest["Zone"] or ""))
        yield "PBG", "??1" if oldest["giant"] else ""


def _columns_after_profile(world: re.Match[str]) -> list[str]:
    return [cell.strip() for cell in re.split(r"\t|  +", world["rest"]) if cell.strip()]


def _names_come_last(worlds: list[re.Match[str]]) -> bool:
    """No world has a name before its profile, and most lines end in a word of their own."""
    ends = {
        cell for world in worlds for cell in _columns_after_profile(world)[-1:] if re.search(r"[^\W\dA-Z]{2}", cell)
    }
    return not any(world["Name"].strip() for world in worlds) and len(ends) * 2 > len(worlds)


def _fields_before_name(world: re.Match[str]) -> Iterator[tuple[str, str]]:
    *others, name = _columns_after_profile(world) or [""]
    stars = [cell for cell in others if _STARS.fullmatch(cell)]
    yield from (("Name", name), ("Hex", world["Hex"]), ("UWP", world["UWP"]), ("Stars", " ".join(stars)))
    yield "Remarks", " ".join(cell for cell in others if cell not in stars and cell.strip("."))


def sectors_in(table: Table) -> list[Table]:
    """A table of worlds with its placeholders for names emptied, and cut up if it holds several sectors."""
    words = list(map(header_word, table.header))
    if not {"hex", "uwp", "name"} <= set(words):
        return [table]
    hex, name = words.index("hex"), words.index("name")
    for row in table.rows:
        row[name] = "" if row[name] == row[hex] or not row[name].strip(".?-") else row[name]
    if "sector" not in words or len({row[hex] for row in table.rows}) == len(table.rows):
        return [table]
    parts: dict[str, Table] = {}
    for number, row in zip(table.numbers, table.rows, strict=True):
        if (sector := row[words.index("sector")]) not in parts:
            own = replace(table, name=f"{table.name} ({sector})", title=sector, rows=[], numbers=[], comments=[])
            parts[sector] = replace(own, notices=[]) if parts else own
        parts[sector].rows.append(row)
        parts[sector].numbers.append(number)
    return list(parts.values()) if len(parts) > 1 else [table]
