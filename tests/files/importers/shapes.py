"""One known map, written in a shape that is drawn at random: as people and their programs keep such maps."""

import csv
import io
import json
from itertools import pairwise
from random import Random

import numpy as np
import openpyxl

from tests.files.importers.maps import lanes, positions

PLACES = {
    "Arlow": (12, 40), "Brine": (31, 22), "Corvel Deep": (55, 35), "Dunmere": (70, 61), "Eskar": (44, 78),
    "Fallow": (18, 66), "Gannet": (90, 15), "Harrin": (83, 88), "Isolt": (5, 9), "Jessary": (61, 6),
}  # fmt: skip
ROUTES = {
    "Salt Run": ["Isolt", "Arlow", "Brine", "Corvel Deep", "Gannet"],
    "Long Way": ["Corvel Deep", "Dunmere", "Eskar", "Fallow", "Arlow"],
    "Spur": ["Dunmere", "Harrin"],
    "Back Door": ["Brine", "Jessary", "Gannet"],
}
PAIRS = [pair for stops in ROUTES.values() for pair in pairwise(stops)]


def is_right(result):
    """The same systems and lanes, in the same pattern at any scale, with y up or down."""
    found = positions(result)
    if len(result.campaign.systems) != len(PLACES) or set(found) != set(PLACES):
        return False
    got, wanted = (np.array([points[name] for name in PLACES], float) for points in (found, PLACES))
    got, wanted = (np.abs(points - points[0]) / np.ptp(points[:, 0]) for points in (got, wanted))
    return np.allclose(got, wanted, atol=1e-3) and set(lanes(result)) == {"-".join(sorted(pair)) for pair in PAIRS}


class Shape:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.container = random.choice(["csv", "csv", "xlsx", "json", "json"])
        self.headed = self.container == "json" or random.random() < 0.75
        self.ids = random.choice([None, "from 0", "from 1", "large", "slug"])
        self.by_id = bool(self.ids) and random.random() < 0.7
        nested = ["objects", "route objects"] if self.container == "json" else ["across", "routes across"]
        self.links = random.choice(["pairs", "pairs", "listed", "listed once", "routes", *nested])
        self.half = random.choice([0, 0.5])

    def __str__(self):
        return str({name: value for name, value in vars(self).items() if name != "random"})

    def write(self, folder):
        tables = {self.random.choice(["systems", "worlds", "atlas"]): self._systems()}
        if rows := self._lanes():
            tables[self.random.choice(["lanes", "routes", "joins", "web"])] = rows
        tables |= self._spares(next(iter(tables.values())))
        folder.mkdir()
        getattr(self, f"_write_{self.container}")(folder, tables)
        return folder

    def _id(self, name):
        at = list(PLACES).index(name)
        slug = name.replace(" ", "_") + "_sys"
        return {"from 0": at, "from 1": at + 1, "large": 7100 + 3 * at + at % 2, "slug": slug}[self.ids]

    def _key(self, name):
        return self._id(name) if self.by_id else name

    def _systems(self):
        choose = self.random.choice
        groups = [self._column(choose(["Name", "System", "systemName", "Bezeichnung"]), lambda name: name)]
        if self.ids:
            groups.insert(choose([0, 1]), self._column(choose(["id", "systemID", "Nr"]), self._id))
        rest = [self._position(), *self.random.sample(self._decoys(), self.random.randrange(4))]
        self.random.shuffle(rest)
        groups += [*rest, self._own_links()]
        return [{key: value for group in groups for key, value in group[at].items()} for at in range(len(PLACES))]

    def _column(self, header, value):
        return [{header: value(name)} for name in PLACES]

    def _position(self):
        points = [(x + self.half, y + self.half) for x, y in PLACES.values()]
        forms = [("x", "y"), ("X", "Y"), ("pixel_x", "pixel_y"), ("left", "top"), ("P", "K"), "Coordinates", "Spot"]
        form = self.random.choice(forms)
        if isinstance(form, tuple):
            return [dict(zip(form, point, strict=True)) for point in points]
        return [{form: list(point) if self.container == "json" else f"({point[0]}, {point[1]})"} for point in points]

    def _decoys(self):
        draw = self.random
        return [
            self._column("population", lambda _: draw.randrange(10**4, 10**9)),
            self._column("rating", lambda _: draw.randrange(1, 6)),
            self._column("security", lambda _: round(draw.random(), 2)),
            self._column("Owner", lambda _: draw.choice(["Guild", "Crown", "League"])),
            self._column("Province", lambda name: "Arlow" if PLACES[name][0] < 50 else "Dunmere"),
            self._column("wiki", lambda name: f"https://wiki.example/{name}"),
            self._column("colour", lambda _: [draw.randrange(1, 9) for _ in "rgb"]),
            self._column("goods", lambda _: draw.sample(["ore", "wine", "ice", "arms"], draw.randrange(1, 4))),
            [{"visited": draw.randrange(2), "mapped": draw.randrange(2)} for _ in PLACES],
            [{"diameter": draw.randrange(20, 90), "temperature": draw.randrange(10, 80)} for _ in PLACES],
            [{"label x": x + draw.randrange(9), "label y": y - draw.randrange(9)} for x, y in PLACES.values()],
        ]

    def _own_links(self):
        header = self.random.choice(["Links", "Connects to", "Threads", "Slipstreams"])
        pairs = PAIRS if self.links == "listed once" else [*PAIRS, *(pair[::-1] for pair in PAIRS)]
        lists = [[self._key(b) for a, b in pairs if a == name] for name in PLACES]
        if self.links in ("listed", "listed once"):
            return [{header: keys} for keys in lists]
        if self.links == "objects":
            key = self.random.choice(["to", "leadsTo", "far"])
            return [{header: [{"name": f"Gap {to}", key: to, "toll": 250} for to in keys]} for keys in lists]
        if self.links == "across":
            return [{f"{header} {at + 1}": [*keys, "", ""][at] for at in range(3)} for keys in lists]
        return [{} for _ in PLACES]

    def _lanes(self):
        routes = {title: list(map(self._key, stops)) for title, stops in ROUTES.items()}
        if self.links == "pairs":
            ends = self.random.choice([("from", "to"), ("Source", "Target"), ("p", "k"), ("Von", "Nach")])
            more = self.random.choice([lambda: {}, lambda: {"length": self.random.randrange(1, 9)}])
            return [dict(zip(ends, map(self._key, pair), strict=True)) | more() for pair in PAIRS]
        header = self.random.choice(["stops", "points", "Weg"])
        if self.links == "routes":
            return [{"name": title, header: stops} for title, stops in routes.items()]
        if self.links == "route objects":
            return [
                {"title": title, header: [{"s": one, "wait": 40} for one in stops]} for title, stops in routes.items()
            ]
        if self.links == "routes across":
            padded = {title: [*stops, "", "", ""][:5] for title, stops in routes.items()}
            return [
                {"Route": title} | {f"{header} {n}": one for n, one in enumerate(stops, 1)}
                for title, stops in padded.items()
            ]
        return []

    def _spares(self, systems):
        spares = {
            "cargo": [
                {"Item": item, "Price": price, "Tons": tons} for item, price, tons in (("Ore", 3, 8), ("Wine", 9, 2))
            ],
            "factions": [
                {"Faction": name, "Worlds": n, "Fleets": 7 - n} for n, name in enumerate(["Guild", "Crown"], 2)
            ],
            "backup": [dict(row) for row in systems[:8]],
        }
        return dict(self.random.sample(sorted(spares.items()), self.random.choice([0, 0, 1, 2])))

    def _cells(self, rows):
        mark = self.random.choice(["; ", ", ", "|"])
        typed = [
            [mark.join(map(str, cell)) if isinstance(cell, list) else cell for cell in row.values()] for row in rows
        ]
        return [list(rows[0]), *typed] if self.headed else typed

    def _write_csv(self, folder, tables):
        for title, rows in tables.items():
            text = io.StringIO()
            csv.writer(text, delimiter=self.random.choice(",\t;")).writerows(self._cells(rows))
            (folder / f"{title}.csv").write_bytes(text.getvalue().encode())

    def _write_xlsx(self, folder, tables):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in tables.items():
            sheet = book.create_sheet(title)
            for row in self._cells(rows):
                sheet.append(row)
        book.save(folder / "map.xlsx")

    def _write_json(self, folder, tables):
        wrapped = self.random.choice([tables, {"data": tables}, {"version": 2, "map": tables}])
        (folder / "map.json").write_text(json.dumps(wrapped))
