"""The card that answers a plotted course: will they get there, when, and in what state."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.named_routes import route_words
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Line
from navigator.figures import duration, number, percent
from navigator.players.advice import Option, secrets_behind
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.supplies import outlook
from navigator.travel.words.totals import extent, sentences, totals
from navigator.ui.panels.journey_chart import JourneyChart
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import column, label, row, set_role, tip

_MOST_WARNINGS = 6
_LEADING_FIGURES = 3


def belief(campaign: Campaign, option: Option) -> str:
    """What the crew expects, beside the truth: the first thing in which they differ."""
    truth, believed = option.truth, option.believed
    names = secrets_behind(campaign, truth, believed)
    cause = ", ".join(names[:2]) + (" and more" if len(names) > 2 else "") or "what they do not know"
    if option.secret:
        return f"The crew would not know to plot this: it depends on {cause}."
    if not (believed and believed.priced and truth.priced):
        return ""
    theirs, real = totals(believed), totals(truth)
    for expected, actual, of in (
        (theirs.chance, real.chance, " to arrive"),
        (theirs.danger or "no risk", real.danger or "no risk", ""),
        (theirs.damage or "no damage", real.damage or "no damage", ""),
        (percent(believed.success), percent(truth.success), " to pass"),
        (theirs.time, real.time, ""),
        (theirs.fuel or "no fuel", real.fuel or "no fuel", ""),
    ):
        if expected != actual:
            return f"They expect {expected}{of}; with {cause} it is {actual}."
    return f"The crew does not know of {cause}." if names else ""


class AnswerCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.chance, self.time, self.fuel = (label("", "figure", wrap=False) for _ in range(3))
        self.captions = [label("", "small", wrap=False) for _ in range(3)]
        pairs = zip(self.captions, (self.chance, self.time, self.fuel), strict=True)
        chance, time, fuel = (column(caption, figure, spacing=0) for caption, figure in pairs)
        for last in (self.fuel, self.captions[2]):
            last.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.details, self.mishaps = label(), label("", "danger")
        self.belief, self.way = label("", "secret"), label("", "small")
        self.chart, self.warnings = JourneyChart(), Lines()
        parts = (self.details, self.mishaps, self.belief, self.chart, self.way, self.warnings)
        self.setLayout(column(row(chance, None, time, None, fuel), *parts, spacing=4, margin=10))

    def show_option(self, campaign: Campaign, option: Option, sets_out: float) -> None:
        """`sets_out` is on the campaign's clock."""
        itinerary = option.truth
        journey = itinerary.departure is not None and itinerary.priced
        if journey:
            self._show_endings(campaign, itinerary, sets_out)
        else:
            self._show_plan(campaign, itinerary, sets_out)
        self.chart.show_journey(itinerary if journey else None)
        self.belief.setText(belief(campaign, option))
        self.way.setText(_way(campaign, itinerary))
        for line in (self.details, self.mishaps, self.belief, self.way):
            line.setVisible(bool(line.text()))
        self.warnings.show_lines(_warnings(itinerary))

    def _show_endings(self, campaign: Campaign, itinerary: Itinerary, sets_out: float) -> None:
        words, endings = totals(itinerary), itinerary.endings
        likely, varies = endings.likely_hours, len(endings.arrivals) > 1
        arrives = "If overruled" if itinerary.refusal and endings.arrives else "Arrives"
        self._show_figures(
            (arrives if endings.exact else f"{arrives} (±0.5)", words.chance),
            ("Planned for" if likely is None else "Most likely in" if varies else "In", words.time),
            ("Fuel", words.fuel),
        )
        due = "" if likely is None else f"due {date_of(campaign.settings, sets_out + likely)}"
        planned = ""
        self.details.setText(sentences(words.at_latest, words.damage, planned, due))
        self.mishaps.setText(f"⚠ {words.risk}" if words.risk else "")
        set_role(self.mishaps, "danger" if words.danger else "warning")
        self.setAccessibleName(str(words))
        self.chance.setToolTip(tip(str(words)))

    def _show_plan(self, campaign: Campaign, itinerary: Itinerary, sets_out: float) -> None:
        """For an action, which goes nowhere; and for a long journey until its odds are in."""
        action = itinerary.departure is None
        taken = -sum(min(stage.plan.fuel, 0) for stage in itinerary.stages)
        burnt = number(itinerary.fuel, 1) if itinerary.fuel else ""
        self._show_figures(
            ("Succeeds", percent(itinerary.success)) if action else ("Arrives", "…"),
            ("Takes" if action else "Planned for", duration(itinerary.hours)),
            ("Fuel taken on", f"+{number(taken, 1)}") if taken and not burnt else ("Fuel", burnt),
        )
        until = f"until {date_of(campaign.settings, sets_out + itinerary.hours)}"
        self.details.setText(sentences(until if itinerary.hours else ""))
        words = totals(itinerary) if action else None
        self.mishaps.setText(f"⚠ {words.risk}" if words and words.risk else "")
        set_role(self.mishaps, "danger")
        self.setAccessibleName("")
        self.chance.setToolTip("")

    def _show_figures(self, *figures: tuple[str, str]) -> None:
        for caption, figure, (name, text) in zip(
            self.captions, (self.chance, self.time, self.fuel), figures, strict=True
        ):
            caption.setText(name if text else "")
            figure.setText(text)


def _way(campaign: Campaign, itinerary: Itinerary) -> str:
    """The figures of its one stage that matters, or else how far it goes; and the named routes that it follows."""
    stages = [stage for stage in itinerary.stages if stage.step.hops] or itinerary.stages
    stages = [stage for stage in stages if stage.track] or stages
    lone = len(stages) == 1 and not (len(itinerary.stages) > 1 and len(stages[0].plan.figures) < 2)
    figures = [f"{line.text} {line.value}" for line in stages[0].plan.figures[:_LEADING_FIGURES]] if lone else []
    named = route_words(campaign, itinerary.hops)
    return " · ".join(filter(None, [*(figures or [extent(itinerary).capitalize()]), f"By {named}" if named else ""]))


def _warnings(itinerary: Itinerary) -> list[Line]:
    """Of the whole journey, the gravest first. The controls give the first stage's refusal."""
    later = [Line(stage.plan.refusal, tone="danger") for stage in itinerary.stages[1:] if stage.plan.refusal]
    lines = dict.fromkeys(line for stage in itinerary.stages for line in stage.plan.warnings)
    gravest = sorted(lines, key=lambda line: line.tone != "danger")
    more = (
        [Line(f"And {len(gravest) - _MOST_WARNINGS:,} more, in each stage's working")]
        if gravest[_MOST_WARNINGS:]
        else []
    )
    return [
        *later[:1],
        *itinerary.notes,
        *(outlook(itinerary).lines if itinerary.priced else ()),
        *gravest[:_MOST_WARNINGS],
        *more,
    ]
