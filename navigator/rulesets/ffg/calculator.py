"""`navigator calc ffg`."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from navigator.campaign.fields import ALL, about
from navigator.errors import NavigatorError
from navigator.rulesets.ffg.fields import MOST_EXTRA_DICE, MOST_RANKS, Choices, Drive, Options
from navigator.rulesets.ffg.jump import Jump
from navigator.rulesets.ffg.plot import Leg, Plot
from navigator.rulesets.ffg.routes import ROUTES
from navigator.travel.passage import Flags

Extra = Annotated[int, Meta(ge=0, le=MOST_EXTRA_DICE)]


class JumpFlags(Flags, frozen=True, kw_only=True):
    """A hyperspace jump with narrative dice. A roll is the symbols shown: s f a h, t Triumph, d Despair, 0 for none."""

    route: Annotated[Literal["major", "minor", "unmapped"], about("Route", ALL, "The type of route.")]
    squares: Annotated[int, about("Squares", ALL, "Grid squares that the route touches.", ge=1, le=1_000_000)]
    class_: Annotated[float, about("Class", ALL, "The hyperdrive's class.", gt=0, le=1000)]
    astrogation: Annotated[str, about("Astrogation", ALL, "Characteristic and skill, such as 3/2.")]
    piloting: Annotated[str | None, about("Piloting", ALL, "Likewise. Without it the autopilot flies.")] = None
    damaged_parts: Annotated[int, about("Damaged parts", ALL, "Of hyperdrive and navicomputer.", ge=0, le=2)] = 0
    boost: Annotated[int, about("Boost", ALL, "More boost dice on Astrogation.", ge=0, le=MOST_EXTRA_DICE)] = 0
    setback: Annotated[int, about("Setback", ALL, "Setback dice on Astrogation.", ge=0, le=MOST_EXTRA_DICE)] = 0
    each_square: Annotated[bool, about("Each square", ALL, "A difficulty die for each further square.")] = False
    failure_stops: Annotated[bool, about("Failure stops", ALL, "Failed Astrogation means no jump.")] = False
    skill_upgrades: Annotated[Extra, about("Skill upgrades", ALL, "Of the Astrogation pool.")] = 0
    upgrades: Annotated[Extra, about("Upgrades", ALL, "Of Astrogation's difficulty.")] = 0
    pilot_boost: Annotated[Extra, about("Pilot boost", ALL, "Boost dice on Piloting.")] = 0
    pilot_setback: Annotated[Extra, about("Pilot setback", ALL, "More setback dice on Piloting.")] = 0
    pilot_skill_upgrades: Annotated[Extra, about("Pilot skill upgrades", ALL, "Of the Piloting pool.")] = 0
    pilot_upgrades: Annotated[Extra, about("Pilot upgrades", ALL, "Of Piloting's difficulty.")] = 0

    def passage(self) -> Jump:
        intellect, astrogation = _ranks("--astrogation", self.astrogation)
        agility, piloting = (1, 0) if self.piloting is None else _ranks("--piloting", self.piloting)
        drive = Drive(
            hyperdrive_class=self.class_,
            hyperdrive="damaged" if self.damaged_parts > 0 else "working",
            navicomputer="damaged" if self.damaged_parts > 1 else "working",
            intellect=intellect,
            astrogation=astrogation,
            agility=agility,
            piloting=piloting,
        )
        added = {name: getattr(self, name) for name in Choices.__struct_fields__ if name != "piloted"}
        plot = Plot(
            legs=(Leg(ROUTES.index(self.route), self.squares - 1),),
            drive=drive,
            choices=Choices(piloted=self.piloting is not None, **added),
            options=Options(each_square=self.each_square, failure_stops=self.failure_stops),
        )
        return Jump(plot=plot)


def _ranks(flag: str, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,3})\s*/\s*(\d{1,3})\s*", text)
    if not match or not 1 <= max(int(match[1]), int(match[2])) <= MOST_RANKS:
        raise NavigatorError(
            f"{flag} is a characteristic and a skill, such as 3/2, for 1 to {MOST_RANKS} dice; not “{text}”."
        )
    return int(match[1]), int(match[2])
