"""One stage as the rules see it: its inputs, and from those alone its plan, its odds and its procedure."""

from collections.abc import Callable, Generator, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar, cast

from msgspec import Struct

from navigator.campaign.fields import Point
from navigator.campaign.trips import Line, Result, Tone
from navigator.dice.throws import Dice, Throw

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


@dataclass(frozen=True)
class Mark:
    """Drawn on the route at a share of its length, or at `point`. `dry` is where the fuel ends,
    and `danger` where the ship is most at risk or must turn for home.
    """

    share: float
    label: str
    kind: Literal["turn", "stop", "hazard", "dry", "drift", "danger"] = "stop"
    point: Point | None = None


@dataclass(frozen=True, kw_only=True)
class Plan:
    hours: float
    fuel: float = 0.0  # negative if taken on
    figures: tuple[Line, ...] = ()  # the few beside time and fuel that the panel leads with, such as the DC
    working: tuple[Line, ...] = ()
    warnings: tuple[Line, ...] = ()
    marks: tuple[Mark, ...] = ()
    costs: tuple[tuple[str, float], ...] = ()  # each store, and how much of it
    # Why the rules forbid it. The plan and procedure still stand, for a GM who overrules.
    refusal: str = ""
    values: Mapping[str, object] = field(default_factory=dict)  # `plan` in JSON, beside hours and fuel


@dataclass(frozen=True)
class Chance:
    label: str
    chance: float
    tone: Tone = "plain"


@dataclass(frozen=True, kw_only=True)
class Odds:
    success: float = 1.0
    outcomes: tuple[Chance, ...] = ()  # best first; they add up to 1
    destroyed: float = 0.0  # of losing the ship, by any cause
    damage: float = 0.0  # expected
    arrivals: tuple[tuple[float, float], ...] = ()  # hours and their chance
    values: Mapping[str, object] = field(default_factory=dict)  # `odds` in JSON, beside success


@dataclass(frozen=True)
class Hit:
    """Damage at a share of a stage's time. It takes shields first, then armor, then hull."""

    share: float
    damage: tuple[tuple[int, float], ...] = field(hash=False)  # each amount and its chance
    unshielded: bool = False  # it spares a ship that has any shields left
    hull_only: bool = False  # it goes past shields and armor


@dataclass(frozen=True)
class Branch:
    """All the ways for a stage to go that end alike, apart from their time and their damage."""

    # The result of any one of them, if the ship survives. Its effects leave out the hits, and its events and its pace
    # keep their shares of the time in all of them.
    result: Result
    times: tuple[tuple[float, float], ...]  # hours and their chance; these add up to the chance of the branch
    hits: tuple[Hit, ...] = ()
    shielded: bool = True  # whether shields work
    # What the dice other than checks came to, since a wing shares those even when each ship rolls. None if not known.
    shared: Hashable = None
    hull_is_read: bool = True  # a later stage may depend on the hull that this one leaves


@dataclass(frozen=True)
class Roll:
    """Asks for dice. The label and `needs` are for the GM; the players' log gets `told` and the dice shown."""

    label: str
    dice: Dice[Any]
    needs: str = ""  # such as "33 or under"
    told: str = ""  # the roll's public name; empty keeps it from the players
    concealed: bool = False  # the program rolls it without asking
    outcomes: tuple[str, ...] = ()  # those that the GM may force instead of rolling
    sources: tuple[str, ...] = ()  # ids of what it is rolled for; the table is not asked to roll for a secret
    damage: bool = False  # each ship of a wing rolls its own
    part_of_check: bool = field(default=False, kw_only=True)  # it asks more about a check's dice, and is whose that was
    ship: str = field(default="", kw_only=True)  # the id of the wingman whose roll it is; empty for the leader's
    skill: str = ""  # what the table calls it, if that is shorter than `told`
    # Gives the chance of passing. It is a function because only the roll that is shown needs it worked out.
    chance: Callable[[], float] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Decision(Generic[S]):
    """Asks the GM to fill in a form, which opens on `default`."""

    label: str
    default: S
    # What the values would come to, shown as they change. Raises `NavigatorError` for those the rules forbid.
    preview: Callable[[S], str]
    most: Mapping[str, int] = field(default_factory=dict)  # upper limits by field; a field limited to 0 is left out
    part_of_check: bool = False  # where each ship of a wing rolls, each decides this for itself too


Ask = Roll | Decision[Any]
Asking = Generator[Ask, Any, T]


def roll(
    label: str,
    dice: Dice[T],
    needs: str = "",
    *,
    told: str = "",
    concealed: bool = False,
    outcomes: tuple[str, ...] = (),
    sources: tuple[str, ...] = (),
    damage: bool = False,
    skill: str = "",
    chance: Callable[[], float] | None = None,
) -> Asking[Throw[T]]:
    return cast(Throw[T], (yield Roll(label, dice, needs, told, concealed, outcomes, sources, damage, skill, chance)))


def decide(label: str, default: S, preview: Callable[[S], str], most: Mapping[str, int] | None = None) -> Asking[S]:
    return cast(S, (yield Decision(label, default, preview, most or {})))


class Passage(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Subclasses hold everything that the rules need as plain data, which the log keeps."""

    # True if its `branches` put together results that differ in when the ship passes each system. Where that matters,
    # as it does for a lane that closes, the forecast runs the procedure instead.
    rough_branches: ClassVar[bool] = False

    @property
    def shielded(self) -> bool:
        """Whether a ship's shields work on this stage."""
        return True

    def plan(self) -> Plan:
        raise NotImplementedError

    def odds(self) -> Odds:
        """Exact, from the same outcome functions as the procedure."""
        return Odds()

    def branches(self) -> Sequence[Branch] | None:
        """Every way that it can go with decisions at their defaults, for a journey's endings.

        By default they are found by running the procedure: with every roll where those are few, else with a sample.
        """
        return None

    def planned(self) -> Result:
        """The result if all goes to plan. One that rolls dice, and halts at systems on its way, should say where."""
        try:
            next(self.procedure())
        except StopIteration as done:
            result: Result = done.value
            return result
        plan = self.plan()
        return Result(outcome="done", hours=plan.hours, fuel=plan.fuel)

    def procedure(self) -> Asking[Result]:
        """Asks for rolls and decisions one at a time. By default there are none, and all goes to plan."""
        yield from ()
        plan = self.plan()
        return Result(outcome="done", hours=plan.hours, fuel=plan.fuel)


class Wrapped(Passage, frozen=True, kw_only=True):
    """A ruleset's passage with something added that is the same under every ruleset."""

    inner: Passage

    @property
    def sets_the_endings(self) -> bool:
        """Whether it ends otherwise than its inner passage does."""
        return False

    def plan(self) -> Plan:
        return self.inner.plan()

    def odds(self) -> Odds:
        return self.inner.odds()

    def planned(self) -> Result:
        return self.inner.planned()


class Flags(Struct, frozen=True, kw_only=True):
    """The flags of one `navigator calc` name, with the docstring as its help.

    `from_` becomes `--from`, a tuple repeats, a bool is a switch, and one that defaults to true is `--no-…`.
    """

    def passage(self) -> Passage:
        raise NotImplementedError
