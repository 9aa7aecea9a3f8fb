"""A small campaign with one of everything that can be drawn."""

from random import Random

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit, Track
from navigator.campaign.parts.shapes import Belt, Circle, Polygon
from navigator.campaign.records import Band, Faction, Lane, Pin, Place, Region, Settings, Ship, System, Terrain
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.travel.passage import Mark

GALAXY, NAV, ORBITS, MOONS = Sheet(), Sheet("nav", "veyra"), Sheet("orbits", "veyra"), Sheet("orbits", "veyra", "brume")
SHEETS = [GALAXY, NAV, ORBITS, MOONS, Sheet("orbits", "veyra", true_scale=True)]


def sector(**settings):
    def system(name, x, y, star, **more):
        return System(id=name.lower(), name=name, x=x, y=y, star=star, **more)

    def lane(a, b, kind="minor", **more):
        return Lane(id=f"{a}-{b}", a=a, b=b, kind=kind, **more)

    def place(name, kind, square=None, orbit=None, **more):
        orbit = orbit and Orbit(*orbit)
        return Place(id=name.lower(), name=name, system="veyra", kind=kind, square=square, orbit=orbit, **more)

    def terrain(kind, name="", **more):
        return Terrain(id=name.lower() or kind, name=name, system="veyra", kind=kind, **more)

    league = Polygon(((2, 6), (20, 2), (31, 10), (29, 27), (16, 33), (3, 26)))
    marches = Polygon(((31, 10), (44, 3), (59, 9), (60, 30), (42, 34), (29, 27)))
    records = [
        system("Veyra", 14, 16, "yellow", description="The League's granary.", notes="The governor is a spy."),
        system("Oss", 25, 12, "red"),
        system("Calder", 7, 24, "orange"),
        system("Tamsin", 22, 26, "white"),
        system("Ixion", 38, 17, "blue"),
        system("Pell", 50, 10, "white-dwarf"),
        system("Sarn", 53, 25, "neutron-star", known="detected"),
        system("Maw", 36, 40, "black-hole"),
        system("Lantern", 12, 40, "red", known="hidden"),
        lane("veyra", "oss", "major"),
        lane("oss", "ixion", "major"),
        lane("veyra", "calder"),
        lane("veyra", "tamsin"),
        lane("tamsin", "maw", one_way=True),
        lane("ixion", "pell"),
        lane("ixion", "sarn", known="detected"),
        lane("maw", "pell", "wormhole"),
        lane("calder", "lantern", known="hidden"),
        Faction(id="league", name="Harrow League", colour="#5b9be0"),
        Faction(id="court", name="Ember Court", colour="#e0795b"),
        Region(id="home", kind="territory", faction="league", shape=league),
        Region(id="marches", name="The Marches", kind="territory", faction="court", shape=marches),
        Region(id="veil", name="The Veil", kind="nebula", shape=Circle((23, 40), 7)),
        Region(id="deep", name="Still Deep", kind="dark-matter", shape=Circle((52, 41), 6)),
        Region(id="squall", name="Squall", kind="storm", shape=Circle((45, 25), 4), known="hidden"),
        place("Sun", "star", (50, 50)),
        place("Cinder", "planet", (58, 44), (1, 0.177)),
        place("Harrow", "planet", (27, 27), (3, 1.009), description="Wheat to the horizon.", notes="A vault."),
        place("Tithe", "moon", None, (2, 380_000), parent="harrow"),
        place("Brume", "gas-giant", (78, 70), (4, 32.056)),
        place("Rime", "moon", None, (1, 420_000), parent="brume"),
        place("Sleet", "moon", None, (3, 1_900_000), parent="brume"),
        place("Skimmer", "base", None, (2, 4), parent="brume", in_roche=True),
        place("Nav 2", "nav-point", (20, 68)),
        place("Jump to Oss", "jump-point", (96, 87), (2, 12)),
        place("Den", "base", (83, 18), (1, 5.2), known="hidden"),
        place("Echo", "base", (40, 88), known="detected"),
        terrain("asteroid-belt", "The Scree", shape=Belt((50, 50), 17, 22), band=Band(2.1, 3.3)),
        terrain("radiation-belt", shape=Circle((78, 70), 8), known="hidden"),
        terrain("dense-dust", "Shroud", shape=Polygon(((68, 6), (92, 9), (95, 28), (80, 31), (70, 21)))),
        terrain("diffuse-dust", "Rings", band=Band(70_000, 130_000), parent="brume"),
        terrain("corona", shape=Circle((50, 50), 5), band=Band(0, 0.08)),
        Ship(id="kestrel", name="Kestrel", crewed=True, location=Location(system="veyra", place="harrow")),
        Ship(id="hulk", name="Mule", status="adrift", location=Location(system="veyra", square=(12, 50))),
        Ship(id="raider", name="Shrike", faction="court", known="hidden", location=Location(point=(44, 13))),
        Pin(id="pin", name="Meet here", location=Location(system="veyra", square=(58, 90))),
    ]
    return Campaign(Settings(**{"id": "sector", "name": "The Harrow Reach", **settings}), records)


def crowd(count, seed=1):
    """Systems about a parsec apart, each joined to the next in its row and column."""
    random, side = Random(seed), round(count**0.5)
    spots = [(n % side + random.uniform(-0.4, 0.4), n // side + random.uniform(-0.4, 0.4)) for n in range(count)]
    names = ["".join(random.choices("aeiklmnorstuv", k=random.randint(3, 11))).title() for _ in spots]
    systems = [System(id=f"s{n}", name=f"{names[n]}{n}", x=x, y=y) for n, (x, y) in enumerate(spots)]
    pairs = [(n, n + 1) for n in range(count - 1) if (n + 1) % side] + [(n, n + side) for n in range(count - side)]
    lanes = [Lane(id=f"l{a}-{b}", a=f"s{a}", b=f"s{b}") for a, b in pairs]
    return Campaign(Settings(id="crowd"), [*systems, *lanes])


def busy(sheet):
    """An overlay that uses everything, for one of `SHEETS`."""
    if sheet.view == "galaxy":
        track = Track(view="galaxy", points=((14, 16), (25, 12), (38, 17), (50, 10)))
        other = Track(view="galaxy", points=((14, 16), (22, 26), (36, 40), (50, 10)))
        end, via, point = Location(system="pell"), Location(system="oss"), (30, 22)
    elif sheet.view == "nav":
        track = Track(view="nav", system="veyra", points=((27, 27), (45, 62), (96, 87)))
        other = Track(view="nav", system="veyra", points=((27, 27), (18, 60), (50, 82), (96, 87)))
        end, via, point = (
            Location(system="veyra", place="jump to oss"),
            Location(system="veyra", square=(45, 62)),
            (60, 14),
        )
    else:
        points = ((45, 420_000), (225, 1_900_000)) if sheet.around else ((225, 1.009), (315, 32.056))
        track = Track(view="orbits", system="veyra", around=sheet.around, points=points)
        other = Track(view="orbits", system="veyra", around=sheet.around, points=(points[0], (135, points[1][1] / 2)))
        end, via, point = Location(system="veyra", place="sleet" if sheet.around else "brume"), None, (20, -5)
    marks = (Mark(0.2, "Turn 1", "turn"), Mark(0.42, "Asteroid belt", "hazard"), Mark(0.8, "Fuel runs out", "dry"))
    return Overlay(
        routes=(DrawnRoute(track, "planned", marks), DrawnRoute(other, "alternative")),
        waypoints=(via,) if via else (),
        end=end,
        avoided=frozenset({"calder", "deep"}),
        selected=frozenset({"tamsin", "cinder", "shroud", "ixion-sarn"}),
        hovered="maw" if sheet.view == "galaxy" else "nav 2",
        callout=(point, "60x14\n35 squares · 1 h 12 min\n7 fuel"),
        cursor=point,
    )


def picture(width, height, colour="#ff0000"):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(colour))
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())
