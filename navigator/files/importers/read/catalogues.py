"""Catalogues of planets, in which each row also says where its star is."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from navigator.files.importers.read.roles import POSITIONS, SECRECY, header_word, heads
from navigator.files.importers.read.tables import Table

_OF_THE_STAR = (*POSITIONS, "z", "dec", "distance", "star", "links")
_NAMES_OF_BODIES = ("planet", "planetname", "plname", "body", "world", "object", "name")


def stars_and_bodies(table: Table) -> list[Table]:
    """A table in which several orbits share a position, as one table of systems and one of their bodies."""
    words = list(map(header_word, table.header))

    def headed(*roles: str) -> list[int]:
        return [column for column, header in enumerate(table.header) if any(heads(header, role) for role in roles)]

    orbits = [column for column in headed("orbit") if words[column] not in ("distance", "radius")]
    position = next(filter(_is_pair, (headed("x", "y"), headed("ra", "dec"))), headed("hex"))
    name = next((words.index(word) for word in _NAMES_OF_BODIES if word in words), None)
    if not orbits or not position or name is None or table.given:
        return [table]
    stars: dict[tuple[str, ...], list[int]] = defaultdict(list)
    host = next(iter([*headed("system"), *(at for at, word in enumerate(words) if word in ("hostname", "host"))]), None)
    for at, row in enumerate(table.rows):
        stars[(*(row[column] for column in position), "" if host is None else row[host])].append(at)
    if len(stars) == len(table.rows) or len(stars) < 2 or not all(any(key[:-1]) for key in stars if not key[-1]):
        return [table]

    of_star = [column for column in headed(*_OF_THE_STAR) if column not in orbits and words[column] != "type"]
    of_body = [column for column in range(len(words)) if column not in (*of_star, host)]
    secrecy = headed(*SECRECY)
    of_star += secrecy
    header = ["System", *(table.header[column] for column in of_star)]
    systems = replace(table, name=f"{table.name} (systems)", header=header, rows=[], numbers=[])
    header = ["System", *("Name" if column == name else table.header[column] for column in of_body)]
    bodies = replace(table, name=f"{table.name} (bodies)", header=header, rows=[], numbers=[], notices=[])
    for key, own in stars.items():
        rows = [table.rows[at] for at in own]
        called = key[-1] or _star_of([row[name] for row in rows])
        # What its bodies disagree about, such as being hidden, is not said of the system.
        agreed = ({row[column] for row in rows if row[column] or column in secrecy} for column in of_star)
        systems.rows.append([called, *(values.pop() if len(values) == 1 else "" for values in agreed)])
        systems.numbers.append(table.numbers[own[0]])
        bodies.rows += [[called, *(row[column] for column in of_body)] for row in rows]
        bodies.numbers += [table.numbers[at] for at in own]
    return [systems, bodies]


def _is_pair(columns: list[int]) -> bool:
    return len(columns) == 2


def _star_of(planets: list[str]) -> str:
    """ "Brine" for "Brine b" and "Brine c". Planets with names of their own lend the system the first one's."""
    stems = [stem if len(last) <= 4 else name for name in planets for stem, _, last in [name.rpartition(" ")]]
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*map(str.split, stems), strict=False))
    return " ".join(words[0] for words in shared) or planets[0]
