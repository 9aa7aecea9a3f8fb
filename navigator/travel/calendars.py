"""What follows a change of game in a campaign that has not chosen for itself: the calendar and the local rules."""

from msgspec.structs import asdict, replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Settings
from navigator.travel.ruleset import Rulebook


def following_the_game(rulebook: Rulebook, campaign: Campaign, switched: Settings) -> Settings:
    """The settings after a change of rules, with the new game's calendar if the campaign still had the old game's.

    Once the clock has run, dates have been told at the table, and they stay as they are.
    """
    settings = campaign.settings
    # Nothing has been built or flown under the old game's rules for inside a system, so its gauges need not stay.
    is_bare = not (campaign.places or campaign.terrain or campaign.log)
    came_with_it = settings.local == switched.local == rulebook.interstellar(campaign).local
    if is_bare and came_with_it and switched.interstellar != settings.interstellar:
        switched = replace(switched, local=rulebook.interstellar(Campaign(switched)).local)
    is_untouched = replace(settings, **asdict(rulebook.calendar_for(settings))) == settings and settings.start_day == 1
    if settings.clock or campaign.log or not is_untouched:
        return switched
    return replace(switched, **asdict(rulebook.calendar_for(switched)))
