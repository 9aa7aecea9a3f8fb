"""Each game's own calendar, for a campaign that has not chosen one."""

from msgspec.structs import asdict, replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Settings
from navigator.travel.ruleset import Rulebook


def following_the_game(rulebook: Rulebook, campaign: Campaign, switched: Settings) -> Settings:
    """The settings after a change of rules, with the new game's calendar if the campaign still had the old game's.

    Once the clock has run, dates have been told at the table, and they stay as they are.
    """
    settings = campaign.settings
    is_untouched = replace(settings, **asdict(rulebook.calendar_for(settings))) == settings and settings.start_day == 1
    if settings.clock or campaign.log or not is_untouched:
        return switched
    return replace(switched, **asdict(rulebook.calendar_for(switched)))
