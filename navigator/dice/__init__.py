"""Dice and exact distributions."""
