"""Travel inside a system with no rolls, for games whose rules begin at the jump: at a speed, or under thrust."""

from navigator.rulesets.plain.speed import Plain
from navigator.rulesets.plain.thrust import ConstantThrust

RULESET = Plain()
COMPANIONS = (ConstantThrust(),)
