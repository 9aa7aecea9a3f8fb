"""An event rolled earlier, fitted to the ship as it is when the event comes."""

from msgspec.structs import replace

from navigator.campaign.records import Ship
from navigator.campaign.trips import Effect, Event

LAYERS = ("shields", "armor", "hull")  # in the order that they take damage


def fitted(ship: Ship, event: Event) -> Event:
    """The GM may have edited the ship since the roll, or something else may have struck it."""
    if not any(effect.like or _is_damage(effect) for effect in event.effects):
        return event
    effects, spilled = [], 0.0
    losses = {effect.field: -(effect.add or 0) for effect in event.effects if _is_damage(effect)}
    for layer in LAYERS if losses else ():
        lost = losses.get(layer, 0) + spilled
        spilled = max(lost - getattr(ship, layer), 0)
        if lost:
            effects.append(Effect(field=layer, add=-lost))
        if layer == "hull" and lost and lost >= ship.hull:
            effects.append(Effect(field="status", to="destroyed"))
    others = (effect for effect in event.effects if not _is_damage(effect))
    effects += [replace(effect, to=getattr(ship, effect.like, effect.to)) for effect in others]
    return replace(event, effects=tuple(effects))


def _is_damage(effect: Effect) -> bool:
    return effect.field in LAYERS and not effect.target and (effect.add or 0) < 0
