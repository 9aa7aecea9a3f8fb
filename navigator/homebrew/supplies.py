"""The stores that a rule uses up by formula, such as air for each of the crew."""

from msgspec.structs import replace

from navigator.campaign.fields import FAR
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Rule
from navigator.campaign.records import Settings, Ship
from navigator.errors import NavigatorError
from navigator.homebrew.formulas import A_KM, Names, formula, word_for
from navigator.homebrew.measures import measured
from navigator.homebrew.values import vessel_names


def rule_with_stores(settings: Settings) -> Rule | None:
    rule = settings.own_rule
    return measured(rule) if rule and rule.stores and settings.interstellar == OWN_BETWEEN else None


def stocked(rule: Rule, settings: Settings | None, ship: Ship) -> Ship:
    """A players' ship with each of the rule's stores that it lacks. Other ships have only those given to them."""
    held = {word_for(store.name) for store in ship.stores}
    if not (ship.crewed and (missing := [one for one in rule.stores if word_for(one.name) not in held])):
        return ship
    names = vessel_names(rule, settings, ship)
    added = (Store(name=one.name.strip(), left=_amount(one.start, names)) for one in missing)
    return replace(ship, stores=(*ship.stores, *added))


def with_rates(rule: Rule, settings: Settings | None, ship: Ship) -> tuple[Store, ...]:
    """The ship's stores, with the rule's rates added to its own."""
    names = vessel_names(rule, settings, ship) | {"time": 24.0}  # so that "1 a day" is 1
    supplies = {word_for(one.name): one for one in rule.stores}

    def rated(store: Store) -> Store:
        if not (supply := supplies.get(word_for(store.name))):
            return store
        rates = ("per_day", "per_jump", "per_port")
        return replace(store, **{rate: getattr(store, rate) + _amount(getattr(supply, rate), names) for rate in rates})

    return tuple(map(rated, ship.stores))


def _amount(text: str, names: Names) -> float:
    """The clock must be able to run for every ship, so a formula that fails for one comes to nothing."""
    try:
        return min(max(formula(text).number({**names, A_KM: 1.0}), 0.0), FAR)
    except NavigatorError:
        return 0.0
