"""Forecasts kept part-way, so that journeys which begin alike are worked out only from where they part.

The crew's map and the GM's can share them. A key stands for all that a forecast has read so far, so a stage that a
secret changes gets another key, and so does every stage after it.
"""

import hashlib
from collections.abc import Sequence
from itertools import zip_longest

import msgspec

from navigator.travel.plan.departure import Departure
from navigator.travel.plan.endings.interruptions import may_be_interrupted
from navigator.travel.plan.memory import as_it_flies
from navigator.travel.ruleset import Stage
from navigator.travel.stages import stores
from navigator.travel.stages.dated import DatedStage
from navigator.travel.stages.inside import no_fuel
from navigator.travel.stages.upkeep import waits_until


def keys_of(departure: Departure, stages: Sequence[Stage], manner: object) -> list[bytes]:
    """For each stage, a key to the forecast as it stands afterwards. `manner` is how closely it is being worked out."""
    flown = hashlib.sha256(msgspec.msgpack.encode((manner, departure.now, departure.action, _setting_out(departure))))
    keys = []
    for stage, following in zip_longest(stages, stages[1:]):
        step = msgspec.msgpack.encode(stage.step)
        met = departure.memory.passages.setdefault(step, [])
        if stage.passage not in met:
            met.append(stage.passage)
        # What the clock may do to a stage is read from the map, and is not in the stage's own figures.
        reads_the_map = isinstance(stage, DatedStage) or waits_until(stage.step) is not None
        reads_the_map |= may_be_interrupted(departure.campaign, stage.step)
        ahead = following.step.start if following else bool(no_fuel(departure.campaign, stage.step.end))
        its_map = reads_the_map and departure.campaign.settings.audience
        flown.update(msgspec.msgpack.encode((step, met.index(stage.passage), ahead, its_map)))
        keys.append(flown.digest())
    return keys


def _setting_out(departure: Departure) -> object:
    """What a forecast reads of the ships and the rules, beside its stages."""
    campaign = departure.campaign
    local, between = departure.rulebook.in_use(campaign)
    return campaign.settings.rules, [
        (
            as_it_flies(ship),
            stores.carried(campaign, ship),
            local.recharge(campaign, ship),
            local.tank(campaign, ship),
            between.tank(campaign, ship),
        )
        for ship in departure.company
    ]
