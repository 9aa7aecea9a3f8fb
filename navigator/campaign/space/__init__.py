"""Finds where things are on the maps, and which of them matter most."""
