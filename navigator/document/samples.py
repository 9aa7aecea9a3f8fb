"""Starting a campaign from a sample."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import new_id
from navigator.files.samples import load_sample


def begun_from_sample(name: str) -> Campaign:
    """It gets an id of its own, since players' notes, proposals and backups all find their campaign by that."""
    campaign = load_sample(name)
    campaign.settings = replace(campaign.settings, id=new_id())
    return campaign
