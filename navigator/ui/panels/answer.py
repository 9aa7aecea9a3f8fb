"""The card that answers a plotted course: how long, how much fuel, what to roll, and any risk."""

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from navigator.campaign.campaign import Campaign
from navigator.campaign.time.calendar import date_of, day_of
from navigator.campaign.trips import Line
from navigator.figures import WHOLE_DAYS_FROM, dotted, percent, rough_duration
from navigator.players.advice import Option
from navigator.players.secrets_behind import secrets_behind
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.supplies import outlook
from navigator.travel.words.totals import Totals, planned_totals, totals
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import column, label, set_role, show_text

_MOST_WARNINGS = 2
_SLIGHT = 0.05


def belief(campaign: Campaign, option: Option) -> str:
    """What the crew expects, beside the truth: the first thing in which they differ."""
    truth = option.truth
    believed = option.believed
    names = secrets_behind(campaign, truth, believed)
    cause = ", ".join(names[:2]) + (" and more" if len(names) > 2 else "") or "what they do not know"
    if option.secret:
        return f"The crew would not know to plot this: it depends on {cause}."
    if not (believed and believed.priced and truth.priced):
        return ""
    if truth.refusal and not believed.refusal:
        return f"They expect to get there; with {cause} it cannot be flown."
    theirs = totals(believed)
    real = totals(truth)
    # An hour in a week, as from the size of a world that they have not seen, is not worth the GM's attention.
    slight = not names and abs(believed.hours - truth.hours) < _SLIGHT * truth.hours
    for expected, actual, of in (
        (theirs.risk or "no risk", real.risk or "no risk", ""),
        (percent(believed.success), percent(truth.success), " to pass"),
        (real.time if slight else theirs.time, real.time, ""),
        (theirs.fuel or "no fuel", real.fuel or "no fuel", ""),
    ):
        if expected != actual:
            return f"They expect {expected}{of}; with {cause} it is {actual}."
    return f"The crew does not know of {cause}." if names else ""


class AnswerCard(QFrame):
    """Figures that may yet change are grey and say so. Only the final ones are bright."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.cost = label()
        self.roll = label()
        self.risks = Lines()
        self.details = label("", "muted")
        self.belief = label("", "secret")
        self.warnings = Lines()
        self.cost.setStyleSheet("font-size: 20px; font-weight: 600;")
        self.roll.setStyleSheet("font-size: 16px; font-weight: 600;")
        self.risks.setStyleSheet("font-size: 15px; font-weight: 600;")
        parts = (self.cost, self.roll, self.risks, self.details, self.belief, self.warnings)
        self.setLayout(column(*parts, spacing=3, margin=10))

    def show_option(self, campaign: Campaign, option: Option, sets_out: float, *, final: bool) -> None:
        """`sets_out` is on the campaign's clock."""
        itinerary = option.truth
        if not final:
            words = planned_totals(itinerary)
            self._show(f"≈ {words.cost}", words.roll, "Not final: working out the routes and their risks…")
            return
        words = totals(itinerary)
        self._show(words.cost, words.roll, _details(campaign, itinerary, words, sets_out), final=True)
        # The controls say why the first stage is refused.
        said = itinerary.stages[0].plan.refusal
        self.risks.show_lines([replace(line, why="") if line.why == said else line for line in words.risks])
        show_text(self.belief, belief(campaign, option))
        self.warnings.show_lines(_warnings(itinerary))
        self.setAccessibleName(str(words))

    def mark_as_the_rest(self, *, in_flight: bool) -> None:
        """On a journey begun, news may push this card out of view, so between stages the controls name the roll."""
        self.cost.setText(f"Then {self.cost.text()}" if in_flight else f"{self.cost.text()} to go")
        self.roll.setVisible(in_flight and bool(self.roll.text()))

    def show_least(self, hours: float) -> None:
        self._show(f"At least {rough_duration(hours)}", "", "Not final: finding the route…")

    def _show(self, cost: str, roll: str, details: str, *, final: bool = False) -> None:
        for part, text in ((self.cost, cost), (self.roll, roll), (self.details, details), (self.belief, "")):
            show_text(part, text)
        set_role(self.cost, "" if final else "muted")
        set_role(self.roll, "accent" if final else "muted")
        self.risks.show_lines(())
        self.warnings.show_lines(())
        self.setAccessibleName(dotted(cost, roll, details))


def _details(campaign: Campaign, itinerary: Itinerary, words: Totals, sets_out: float) -> str:
    hours = itinerary.endings.likely_hours
    when = "Due" if itinerary.departure and not itinerary.departure.action else "Until"
    # A forecast that is rounded to days is not given a minute.
    dated = day_of if hours and hours >= WHOLE_DAYS_FROM else date_of
    due = f"{when} {dated(campaign.settings, sets_out + hours)}" if hours else ""
    return dotted(due, words.at_latest, words.sampled.lower())


def _warnings(itinerary: Itinerary) -> list[Line]:
    """Those of the whole journey that are not among its risks, the gravest first."""
    lines = dict.fromkeys(line for stage in itinerary.stages for line in stage.plan.warnings)
    gravest = sorted(lines, key=lambda line: line.tone != "danger")
    unlisted = len(gravest) - _MOST_WARNINGS
    return [
        *itinerary.notes,
        *(line for line in outlook(itinerary).lines if line.tone == "warning"),
        *(Line(line.text, line.value, tone=line.tone) for line in gravest[:_MOST_WARNINGS]),
        *([Line(f"And {unlisted:,} more, under Odds and working")] if unlisted > 0 else []),
    ]
