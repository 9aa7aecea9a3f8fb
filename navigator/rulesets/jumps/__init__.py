"""The house rule for jump points."""

from navigator.rulesets.jumps.ruleset import JumpPoints

RULESET = JumpPoints()
