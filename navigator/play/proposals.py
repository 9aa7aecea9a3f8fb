"""A trip that the players propose, whether at the link or in a pasted line."""

from navigator.campaign.records import Journey
from navigator.geometry.projection import sheet_of
from navigator.geometry.scene import Sheet
from navigator.play.plotter import Plotter


def plot_proposal(plotter: Plotter, journey: Journey) -> None:
    """Plots it for its ship, on a map that shows both of its ends."""
    session = plotter.session
    plotter.take_up(journey)
    plotter.aimed.emit()
    start = session.campaign.ships[journey.ship].location
    end = journey.course.end
    session.show(sheet_of(session.campaign, end) if end.system == start.system else Sheet())
    session.spanned.emit(start, end)
