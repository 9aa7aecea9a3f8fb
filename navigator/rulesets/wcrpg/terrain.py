"""The book's table of terrain, and one feature of it as a transit meets it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from navigator.campaign.records import TerrainKind
from navigator.rulesets.wcrpg.fields import Options

# From easiest to worst. Open space is the first.
GROUNDS = ("extremely_easy", "easy", "moderate", "difficult", "very_difficult", "extremely_difficult", "impossible")
NEBULA_STEALTH = 25


class Blow(NamedTuple):
    """So many d10 of damage."""

    cause: str
    dice: int
    times: int = 1
    when: Literal["always", "failed", "unshielded", "erupting"] = "always"

    @property
    def notation(self) -> str:
        return f"{self.dice}d10" + (f"×{self.times}" if self.times > 1 else "")


class Row(NamedTuple):
    title: str
    modifier: int
    ground: str
    blows: tuple[Blow, ...] = ()
    radiation: int = 0  # the multiplier for a crew with no shielding left
    system_wide: bool = False
    close_ground: str = ""  # in proximity, if that differs
    gravity: int = 0  # sides of the die of extra AU
    fatal: tuple[str, ...] = ()  # outcomes of the Check that destroy the ship
    explodes: bool = False  # it is fatal only while it is happening


_METEOROIDS = Blow("Micro-meteoroids", 5)
_CORONA = (Blow("Heat", 2, 10), Blow("Heat on the unshielded ship", 2, 10, "unshielded"))
_PHOTOSPHERE = (Blow("Heat", 5, 10), Blow("Heat on the unshielded ship", 10, 10, "unshielded"))
_FAILURES = ("failure", "critical-failure")

TABLE: dict[TerrainKind, Row] = {
    "diffuse-dust": Row("Diffuse dust belt", 0, "easy", (Blow("Micro-meteoroids", 1, when="failed"),)),
    "dense-dust": Row("Dense dust belt", 2, "moderate", (_METEOROIDS,)),
    "asteroid-belt": Row("Asteroid belt", 2, "difficult", (_METEOROIDS, Blow("A large rock", 8, when="failed"))),
    "radiation-belt": Row("Radiation belt", 5, "easy", radiation=1),
    "corona": Row("Stellar corona", 10, "moderate", _CORONA, radiation=2),
    "photosphere": Row("Stellar photosphere", 12, "extremely_difficult", _PHOTOSPHERE, radiation=4),
    "nova": Row(
        "Nova",
        15,
        "moderate",
        (*_CORONA, Blow("A shockwave", 10, 10, "erupting")),
        radiation=2,
        system_wide=True,
        fatal=("critical-failure",),
        explodes=True,
    ),
    "supernova": Row(
        "Supernova",
        37,
        "very_difficult",
        (*_CORONA, Blow("A shockwave", 20, 10, "erupting")),
        radiation=2,
        system_wide=True,
        fatal=_FAILURES,
        explodes=True,
    ),
    "neutron-star": Row(
        "Neutron star",
        18,
        "difficult",
        _PHOTOSPHERE,
        radiation=4,
        system_wide=True,
        close_ground="extremely_difficult",
        gravity=2,
        fatal=_FAILURES,
    ),
    "black-hole": Row(
        "Black hole",
        50,
        "very_difficult",
        _PHOTOSPHERE,
        radiation=4,
        system_wide=True,
        close_ground="impossible",
        gravity=10,
        fatal=_FAILURES,
    ),
    "hypernova": Row("Hypernova", 0, "extremely_easy", system_wide=True, explodes=True),
    "nebula": Row("Nebula", 0, "moderate", system_wide=True),
    "unknown": Row("Unidentified terrain", 0, "extremely_easy"),
}


class Hazard(Struct, frozen=True):
    """One feature that counts for a transit."""

    kind: TerrainKind
    id: str = ""
    name: str = ""
    share: float | None = None  # where the path first touches it; None if it counts without being touched
    erupting: bool = False
    exposure: str = ""
    # On a map a shockwave strikes a ship only once, so it is a hazard apart from its star.
    wave: bool = False  # this is the shockwave alone
    without_wave: bool = False

    @property
    def row(self) -> Row:
        return TABLE[self.kind]

    @property
    def title(self) -> str:
        kind = self.row.title
        if self.wave:
            return f"Shockwave from {self.name or f'the {kind.lower()}'}"
        return (
            f"{self.name} ({kind.lower()})"
            if self.name and kind.lower() not in self.name.lower()
            else self.name or kind
        )

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.id,) if self.id else ()

    @property
    def ground(self) -> str:
        return (self.share is not None and self.row.close_ground) or self.row.ground

    @property
    def annihilates(self) -> bool:
        return self.kind == "hypernova" and self.erupting

    @property
    def fatal(self) -> tuple[str, ...]:
        return self.row.fatal if not self.wave and (self.erupting or not self.row.explodes) else ()

    def blows(self, failed: bool) -> list[Blow]:
        """In order. One marked `unshielded` still depends on what is left of the shields by then."""
        if self.wave:
            return [blow for blow in self.row.blows if blow.when == "erupting"]
        ruled_out = {"failed": not failed, "erupting": self.without_wave or not self.erupting}
        return [blow for blow in self.row.blows if not ruled_out.get(blow.when)]

    def effects(self) -> str:
        """What it does, in a sentence."""
        if self.wave:
            return f"{self.blows(failed=False)[0].notation} damage, once."
        if self.kind == "hypernova":
            return "It destroys every ship in the system." if self.erupting else "Harmless until marked Happening now."
        if self.kind == "nebula":
            return f"No shields; Stealth DC +{NEBULA_STEALTH}; one Range Increment of penalty in combat."
        when = {"failed": " on a failure", "unshielded": " more if the shields fall", "erupting": " from the shockwave"}
        if len(self.row.blows) > 1:
            when["failed"] = " more on a failure"
        parts = [blow.notation + when.get(blow.when, " damage") for blow in self.blows(failed=True)]
        if self.row.radiation:
            parts.append("radiation, which calls for Fortitude saves once shields and armor are gone")
        if self.row.gravity:
            parts.append(f"gravity adds 1d{self.row.gravity} AU")
        if self.fatal:
            parts.append(f"{'any' if 'failure' in self.fatal else 'a critical'} failure destroys the ship")
        text = "; ".join(parts) or "its effects are not known"
        return f"{text[0].upper()}{text[1:]}."


def worst_ground(hazards: Iterable[Hazard]) -> str:
    return max((hazard.ground for hazard in hazards), key=GROUNDS.index, default=GROUNDS[0])


def fuel_factor(ground: str, options: Options) -> float:
    """A GM who allows Impossible terrain pays as for the next worst."""
    return float(getattr(options.fuel_factors, ground, options.fuel_factors.extremely_difficult))


def severity(kind: TerrainKind, tick: bool | None) -> float:
    """How much it is worth steering round. Nothing is gained where the GM's `tick` settles whether it counts."""
    row = TABLE[kind]
    if row.system_wide:
        return 0 if tick is False else {"": 0, "impossible": 1000}.get(row.close_ground, 1)
    return 0 if tick is not None else 1 + row.modifier + sum(blow.dice * blow.times for blow in row.blows) / 5
