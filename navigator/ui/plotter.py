"""Moved."""

from navigator.play.plotter import Plotter as Plotter
