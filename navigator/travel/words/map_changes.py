"""The news of what began or ended on the map while time passed."""

from collections import defaultdict

from navigator.campaign.campaign import Campaign
from navigator.campaign.time.dated import is_open
from navigator.campaign.time.timeline import Happening, between

_ONE_BY_ONE = 2  # lanes; more that change together are one notice


def changes_of_the_map(campaign: Campaign, start: float, end: float) -> list[str]:
    together: dict[object, list[Happening]] = defaultdict(list)
    for change in between(campaign, start, end):
        lane = campaign.lanes.get(change.record)
        together[(change.hour, is_open(lane, change.hour)) if lane else change].append(change)
    news = []
    for first, *rest in together.values():
        if len(rest) < _ONE_BY_ONE:
            news += [f"{change.text}." for change in (first, *rest)]
            continue
        lanes = [campaign.lanes[change.record] for change in (first, *rest)]
        reasons = ", ".join(dict.fromkeys(lane.closed.reason for lane in lanes if lane.closed and lane.closed.reason))
        verb = "open" if is_open(lanes[0], first.hour) else "close"
        news.append(f"{len(lanes):,} lanes {verb}{f' ({reasons})' if reasons else ''}.")
    return news
