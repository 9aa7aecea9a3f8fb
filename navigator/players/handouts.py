"""Remembers what the players were last handed, so that the next hand-out can say what is new."""

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.records import Handout, Record, Thing, new_id
from navigator.players.campaign import players_campaign
from navigator.players.novelty import Novelty, handout_of
from navigator.players.standing import stands
from navigator.rulesets import rulebook


def last_handout(campaign: Campaign) -> Handout | None:
    return max(campaign.handouts.values(), key=lambda handout: handout.when, default=None)


def newly_revealed(campaign: Campaign) -> list[Record]:
    """The GM's records that the players know better than at the last hand-out; before the first, all they know."""
    novelty = Novelty(last_handout(campaign) or Handout(id="none"))
    return [one for one in campaign if isinstance(one, Thing) and novelty.is_revealed(one) and stands(campaign, one)]


def record_handout(campaign: Campaign) -> Edit:
    """Only the last hand-out is kept, since each lists all that is known."""
    last = last_handout(campaign)
    handout = handout_of(players_campaign(rulebook(), campaign), last.id if last else new_id())
    return campaign.edit("Hand out", [handout], [old for old in campaign.handouts.values() if old.id != handout.id])
