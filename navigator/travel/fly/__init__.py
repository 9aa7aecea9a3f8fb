"""Flies what was planned: the clock, flights, ships together, encounters and the log."""
