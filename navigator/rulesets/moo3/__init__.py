"""Travel between the stars as designed for Master of Orion III."""

from navigator.rulesets.moo3.ruleset import StarLanes

RULESET = StarLanes()
