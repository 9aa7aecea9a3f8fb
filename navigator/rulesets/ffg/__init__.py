"""A house rule for hyperspace travel in Fantasy Flight Games' Star Wars."""

from navigator.rulesets.ffg.ruleset import Hyperspace

RULESET = Hyperspace()
