"""On the GM's map: the spot that the journey's chart points at, and the trail of what the last roll flew."""

from navigator.geometry.projection import position
from navigator.geometry.scene import DrawnRoute, Overlay
from navigator.play.last_roll import last_roll
from navigator.play.plotter import Plotter
from navigator.travel.fly.flights import flight_of
from navigator.travel.plan.gauges import Spot
from navigator.ui.map.drawn_routes import nearest_on, spot_on
from navigator.ui.map.overlays import Layers


class JourneyMarks:
    def __init__(self, layers: Layers, plotter: Plotter) -> None:
        self._layers = layers
        self._plotter = plotter
        self._session = plotter.session
        plotter.changed.connect(self._show_trail)

    def show_spot(self, spot: Spot | None, words: str) -> None:
        campaign = self._session.campaign
        sheet = self._session.sheet
        option = self._plotter.option
        there = None
        if spot and option and spot.stage < len(option.truth.stages):
            there = spot_on(campaign, sheet, option.truth.stages[spot.stage], spot.share)
            if not there:
                there = nearest_on(campaign, sheet, option.truth, spot.stage)
                words = f"{words}\nOff this map"
        point = there and position(campaign, sheet, there)
        self._layers.set("chart", Overlay(callout=(point, words), handles=(point,)) if point else Overlay())

    def _show_trail(self) -> None:
        campaign = self._session.campaign
        roll = None if self._plotter.drafting else last_roll(campaign, campaign.ship)
        # A stage in flight draws its own trail, as far as the ship has come.
        flown = () if not roll else roll.flown or (() if flight_of(campaign.ship) else (roll.entry,))
        tracks = (campaign.log[id].account.track for id in flown if id in campaign.log)
        routes = tuple(DrawnRoute(track, "travelled") for track in tracks if track)
        if routes or self._layers.shows("trail"):
            self._layers.set("trail", Overlay(routes))
