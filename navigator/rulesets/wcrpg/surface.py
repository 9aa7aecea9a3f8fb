"""Landing and launching, which share their Check, their damage and their fuel."""

import dataclasses
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Event, Line, Result, Status
from navigator.figures import down, duration, nearest, number, percent, worded
from navigator.rulesets.wcrpg.check import ROLLS, Check, Skill, Verdict
from navigator.rulesets.wcrpg.damage import UNBREAKABLE, Defences, wrecked
from navigator.rulesets.wcrpg.fields import Options
from navigator.rulesets.wcrpg.orbit import World, noted
from navigator.travel.passage import Asking, Branch, Chance, Hit, Odds, Passage, Plan


class Manoeuvre(Passage, frozen=True, kw_only=True):
    world: World
    skill: Skill
    options: Options
    tank: float | None = None
    defences: Defences = UNBREAKABLE
    grounded: str = ""
    ground: Location | None = None  # the spot on the surface
    clock: float = 0.0

    @property
    def hours(self) -> float:
        return self.options.surface_minutes / 60

    @property
    def cost(self) -> int:
        return down(4 * self.world.gravity)

    @property
    def short(self) -> bool:
        return self.tank is not None and self.tank < self.cost

    @property
    def fuel(self) -> float:
        return self.cost if self.tank is None else min(self.cost, self.tank)

    @property
    def recharges(self) -> bool:
        """Whether the shields are full again before any damage, which comes at the end."""
        return self.defences.due <= self.hours

    @property
    def at_end(self) -> Defences:
        return self.defences.recharged(0) if self.recharges else self.defences

    @property
    def check(self) -> Check:
        penalty = self.world.air.modifier + nearest(self.world.gravity) + self.skill.engine_damage
        return Check(self.skill.dc - penalty, self.options)

    def ruled(self, verdict: Verdict) -> Verdict:
        """What the roll comes to in the end."""
        return verdict

    def damage(self, verdict: Verdict) -> int:
        doubled = 2 if verdict.outcome == "critical-failure" else 1
        return verdict.degree * self.world.air.damage * doubled if verdict.failed else 0

    def _plan(self, halving: list[Line], more: list[Line]) -> Plan:
        world, check = self.world, self.check
        air, gravity = worded(world.atmosphere), f"{number(world.gravity)} g"
        working = (
            *self.skill.lines(),
            Line("Atmosphere", number(-world.air.modifier), f"{air}.", sources=world.sources),
            Line("Gravity", number(-nearest(world.gravity)), f"{gravity}, to nearest.", sources=world.sources),
            *halving,
            Line("DC", number(check.dc), f"Roll this or less on d%: {percent(check.chance)}."),
            check.criticals(),
            Line(
                "Damage on a failure",
                f"degree × {world.air.damage}",
                "By the atmosphere; doubled on a critical failure.",
                sources=world.sources,
            ),
            Line("Fuel", number(self.cost), f"One point for each full quarter of {gravity}.", sources=world.sources),
            Line("Time", duration(self.hours), "The book gives none.", house=True),
            *more,
        )
        return Plan(
            hours=self.hours,
            fuel=self.fuel,
            figures=(check.figure(), *more),
            working=working,
            refusal=self.grounded,
            values={"dc": check.dc},
        )

    def _odds(self, words: tuple[str, str, str]) -> Odds:
        verdicts = [self.ruled(self.check.judge(rolled)) for rolled in ROLLS]
        damages = [self.damage(verdict) for verdict in verdicts]
        wrecks = [damage >= self.at_end.breaking_point for damage in damages]
        outcomes = [verdict.outcome.replace("critical-success", "success") for verdict in verdicts]
        good, poor, bad = (outcomes.count(one) / len(ROLLS) for one in ("success", "failure", "critical-failure"))
        arrive = sum(one != "critical-failure" and not wreck for one, wreck in zip(outcomes, wrecks, strict=True))
        return Odds(
            success=good,
            outcomes=(
                Chance(words[0], good, "good"),
                Chance(words[1], poor, "warning"),
                Chance(words[2], bad, "danger"),
            ),
            destroyed=sum(wrecks) / len(ROLLS),
            damage=sum(damages) / len(ROLLS),
            arrivals=((self.hours, arrive / len(ROLLS)),) if arrive else (),
            values={"damage": sum(damages) / len(ROLLS)},
        )

    def _branches(self, *, launch: bool) -> Iterator[Branch]:
        """A critical failure leaves a launch stalled on the ground, and a landing still aloft."""
        verdicts = [self.ruled(self.check.judge(rolled)) for rolled in ROLLS]
        for botched in (False, True):
            damages = Counter(self.damage(one) for one in verdicts if (one.outcome == "critical-failure") == botched)
            if not (rolls := damages.total()):
                continue
            result = Result(
                outcome="",
                hours=self.hours,
                fuel=self.fuel,
                status="stalled" if launch and botched else "ready",
                end=self.ground if launch == botched or not self.ground else replace(self.ground, surface=None),
            )
            hit = Hit(1.0, tuple((damage, ways / rolls) for damage, ways in damages.items()))
            yield Branch(result, ((self.hours, rolls / len(ROLLS)),), (hit,), self.defences.shielded, shared=())

    def _result(
        self, check: str, verdict: Verdict, words: tuple[str, str], after: Event, status: Status, *, aground: bool
    ) -> Result:
        """The words are the headline, and the cause of any damage."""
        damage, (headline, cause) = self.damage(verdict), words
        events = []
        if damage:
            events.append(self.at_end.struck(self.hours, cause, 0, damage))
            headline += f", with {number(damage)} damage"
        if destroyed := damage >= self.at_end.breaking_point:
            after, status, headline = wrecked(self.hours, "The hull gives way."), "destroyed", "Destroyed"
        return Result(
            outcome=verdict.outcome,
            headline=headline,
            check=verdict.told(check),
            hours=self.hours,
            fuel=self.fuel,
            tone=verdict.tone,
            events=(*events, after),
            status=status,
            end=self.ground if aground or not self.ground else replace(self.ground, surface=None),
            values={"damage": damage, "destroyed": destroyed},
        )

    def _note(self, told: str) -> Event:
        return Event(hour=self.hours, text=told, told=told)


class Landing(Manoeuvre, frozen=True, kw_only=True):
    uncontrolled: str = ""  # why, if it is so for another reason than fuel
    shields_up: bool = True

    @property
    def out_of_control(self) -> str:
        lack = f"It takes {self.cost} fuel and the ship has {number(self.fuel)}." if self.short else ""
        return self.uncontrolled or lack

    @property
    def check(self) -> Check:
        dc = super().check.dc
        return Check(dc // 2 if self.out_of_control and dc > 0 else dc, self.options)

    def plan(self) -> Plan:
        lowered = [] if self.shields_up else [Line("Shields", "lowered", "Armor takes any damage first.")]
        if not (why := self.out_of_control):
            return self._plan([], lowered)
        plan = self._plan([Line("Uncontrolled", "÷ 2", "A positive DC is halved and rounded down.")], lowered)
        return dataclasses.replace(plan, warnings=(Line("Uncontrolled descent", why=why, tone="danger"),))

    def odds(self) -> Odds:
        return self._odds(("Lands safely", "Lands with damage", "Descent fails"))

    def branches(self) -> list[Branch]:
        return list(self._branches(launch=False))

    def procedure(self) -> Asking[Result]:
        verdict = yield from self.check.make("Landing")
        if verdict.outcome == "critical-failure":
            after = self._note("The descent fails, and the ship is still aloft. It can try again.")
            words = "Failed to land", "A botched descent"
            return self._result("Landing Check", verdict, words, after, "ready", aground=False)
        after = replace(self._note("The ship has landed."), effects=noted(orbiting="", falling=False))
        words = "Landed hard" if verdict.failed else "Landed safely", "A rough descent"
        return self._result("Landing Check", verdict, words, after, "ready", aground=True)


class Launch(Manoeuvre, frozen=True, kw_only=True):
    def ruled(self, verdict: Verdict) -> Verdict:
        return Verdict("critical-failure", verdict.degree if verdict.failed else 1) if self.short else verdict

    def plan(self) -> Plan:
        plan = self._plan([], [self.world.orbit_line(launched=True)])
        lack = f"A launch takes {self.cost} fuel and the ship has {number(self.fuel)}, so it would fail critically."
        values = {**plan.values, "orbit_years": self.world.orbit_years(launched=True)}
        return dataclasses.replace(plan, values=values, refusal=plan.refusal or (lack if self.short else ""))

    def odds(self) -> Odds:
        return self._odds(("Stable orbit", "Unstable orbit", "Stalled"))

    def branches(self) -> list[Branch]:
        return list(self._branches(launch=True))

    def procedure(self) -> Asking[Result]:
        verdict = self.ruled((yield from self.check.make("Launch")))
        if verdict.outcome == "critical-failure":
            after = self._note("The ship stalls, and must recover before it launches again.")
            return self._result(
                "Launch Check", verdict, ("Stalled", "A botched ascent"), after, "stalled", aground=True
            )
        after = self.world.entered(self.hours, self.clock, launched=True, lasts=1.0 if verdict.failed else None)
        words = "Reached an unstable orbit" if verdict.failed else "Reached orbit", "A rough ascent"
        return self._result("Launch Check", verdict, words, after, "ready", aground=False)
