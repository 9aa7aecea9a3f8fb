"""Jump points that the program names for the system they lead to, and renames along with it."""

from msgspec.structs import replace

from navigator.campaign.records import Place, System


def signposted(point: Place, beyond: System) -> Place:
    return replace(point, name=f"Jump to {beyond.name}"[:500], signpost=True)
