"""The choice of rules for a new campaign."""

from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.homebrew.files import preset, preset_ids
from navigator.rulesets import rulebook
from navigator.travel.ruleset import Interstellar
from navigator.ui.forms.editors import Combo


def rules_combo() -> Combo:
    """Each item's data is the id of an interstellar ruleset or a preset."""
    combo = Combo()
    combo.setAccessibleName("Rules")
    stellar = [
        ruleset
        for ruleset in rulebook().rulesets.values()
        if isinstance(ruleset, Interstellar) and ruleset.id != OWN_BETWEEN
    ]
    for ruleset in sorted(stellar, key=lambda ruleset: not ruleset.jump_points):
        # With jump points, most of a journey is flown by the local rules, and a GM looks for their name.
        chief = rulebook()[ruleset.local] if ruleset.jump_points else ruleset
        combo.addItem(chief.name, ruleset.id)
    for id in preset_ids():
        combo.addItem(preset(id).name, id)
    return combo
