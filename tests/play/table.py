"""A game played with no window."""

from random import Random

from navigator.campaign.naming.names import find
from navigator.document.document import Document
from navigator.files.format import decode, encode
from navigator.files.samples import load_sample
from navigator.play.on_air import OnAir
from navigator.play.plotter import Plotter
from navigator.play.runner import TripRunner
from navigator.play.session import Session
from navigator.travel.passage import Roll


class Table:
    def __init__(self, campaign="wcrpg", seed=1):
        campaign = load_sample(campaign) if isinstance(campaign, str) else campaign
        self.session = Session(Document(campaign, recoverable=False))
        self.session.random = Random(seed)
        self.plotter = Plotter(self.session)
        self.runner = TripRunner(self.plotter)
        self.on_air = OnAir(self.runner)
        self.said = []
        self.session.said.connect(self.said.append)
        self.plotter.replan()

    @property
    def campaign(self):
        return self.session.campaign

    @property
    def ship(self):
        return self.campaign.ship

    def named(self, name):
        return next(record for record in self.campaign if getattr(record, "name", "") == name)

    def at(self, name):
        return find(self.campaign, name, self.ship.location.system)

    def take(self, ship):
        self.session.activate(self.named(ship).id)

    def plot_to(self, name):
        self.plotter.aim(self.at(name))

    def roll(self, *typed):
        """Type these dice in; the program throws any others, and decisions take their defaults."""
        waiting = list(typed)
        assert self.runner.can_go, self.runner.refusal or self.plotter.problem
        self.runner.go("type", confirmed=True)
        while run := self.runner.run:
            if waiting and isinstance(run.ask, Roll):
                run.type(waiting.pop(0))
            else:
                run.roll()
            self.runner.answered()
        assert not waiting

    def reopen(self):
        self.session.open(Document(decode(encode(self.campaign)), recoverable=False))
