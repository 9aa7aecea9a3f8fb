"""Landing and launching, which share their Check, their damage and their fuel."""

import dataclasses

from msgspec.structs import replace

from navigator.campaign.locations import Location
from navigator.campaign.trips import Event, Line, Result, Status
from navigator.figures import down, duration, nearest, number, percent, worded
from navigator.rulesets.wcrpg.branches import of_manoeuvre
from navigator.rulesets.wcrpg.check import ROLLS, Check, Skill, Verdict
from navigator.rulesets.wcrpg.damage import UNBREAKABLE, Defences, wrecked
from navigator.rulesets.wcrpg.fields import Options
from navigator.rulesets.wcrpg.orbit import World, noted
from navigator.travel.passage import Asking, Branch, Chance, Odds, Passage, Plan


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
        wrecks = [damage >= self.defences.breaking_point for damage in damages]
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

    def _result(self, verdict: Verdict, cause: str, after: Event, status: Status, *, aground: bool) -> Result:
        damage = self.damage(verdict)
        events = [self.defences.struck(self.hours, cause, 0, damage)] if damage else []
        if destroyed := damage >= self.defences.breaking_point:
            after, status = wrecked(self.hours, "The hull gives way."), "destroyed"
        return Result(
            outcome=verdict.outcome,
            hours=self.hours,
            fuel=self.fuel,
            tone=verdict.tone,
            lines=(self.check.account(verdict),),
            events=(*events, after),
            status=status,
            end=self.ground if aground or not self.ground else replace(self.ground, surface=None),
            values={"damage": damage, "destroyed": destroyed},
        )

    def _note(self, told: str) -> Event:
        return Event(hour=self.hours, text=told, told=told)


class Landing(Manoeuvre, frozen=True, kw_only=True):
    uncontrolled: str = ""  # why, if it is so for another reason than fuel

    @property
    def out_of_control(self) -> str:
        lack = f"It takes {self.cost} fuel and the ship has {number(self.fuel)}." if self.short else ""
        return self.uncontrolled or lack

    @property
    def check(self) -> Check:
        dc = super().check.dc
        return Check(dc // 2 if self.out_of_control and dc > 0 else dc, self.options)

    def plan(self) -> Plan:
        if not (why := self.out_of_control):
            return self._plan([], [])
        plan = self._plan([Line("Uncontrolled", "÷ 2", "A positive DC is halved and rounded down.")], [])
        return dataclasses.replace(plan, warnings=(Line("Uncontrolled descent", why=why, tone="danger"),))

    def odds(self) -> Odds:
        return self._odds(("Safely down", "Down with damage", "Descent fails"))

    def branches(self) -> list[Branch]:
        return list(of_manoeuvre(self, launch=False))

    def procedure(self) -> Asking[Result]:
        verdict = yield from self.check.make("Landing Check")
        if verdict.outcome == "critical-failure":
            after = self._note("The descent fails, and the ship is still aloft. It can try again.")
            return self._result(verdict, "A botched descent", after, "ready", aground=False)
        after = replace(self._note("The ship is down."), effects=noted(orbiting="", falling=False))
        return self._result(verdict, "A rough descent", after, "ready", aground=True)


class Launch(Manoeuvre, frozen=True, kw_only=True):
    def ruled(self, verdict: Verdict) -> Verdict:
        return Verdict("critical-failure", verdict.degree if verdict.failed else 1) if self.short else verdict

    def plan(self) -> Plan:
        plan = self._plan([], [self.world.orbit_line(launched=True)])
        lack = f"A launch takes {self.cost} fuel and the ship has {number(self.fuel)}, so it would fail critically."
        values = {**plan.values, "orbit_years": self.world.orbit_years(launched=True)}
        return dataclasses.replace(plan, values=values, refusal=plan.refusal or lack * self.short)

    def odds(self) -> Odds:
        return self._odds(("Stable orbit", "Unstable orbit", "Stalled"))

    def branches(self) -> list[Branch]:
        return list(of_manoeuvre(self, launch=True))

    def procedure(self) -> Asking[Result]:
        verdict = self.ruled((yield from self.check.make("Launch Check")))
        if verdict.outcome == "critical-failure":
            after = self._note("The ship stalls, and must recover before it launches again.")
            return self._result(verdict, "A botched ascent", after, "stalled", aground=True)
        after = self.world.entered(self.hours, self.clock, launched=True, lasts=1.0 if verdict.failed else None)
        return self._result(verdict, "A rough ascent", after, "ready", aground=False)
