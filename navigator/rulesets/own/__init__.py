"""The rule that a campaign holds as data, between the stars and inside systems."""

from navigator.rulesets.own.between import OwnBetween
from navigator.rulesets.own.inside import OwnInside

RULESET = OwnBetween()
COMPANIONS = (OwnInside(),)
