"""The campaigns that ship with the program."""

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.errors import NavigatorError
from navigator.files.saving import load
from navigator.rulesets import rulebook

FIRST_SAMPLE = "wcrpg"  # what a new user sees
SAMPLES = tuple(sorted(path.stem for path in bundled("resources", "samples").glob("*.starmap")))
_RULES = {"sol": "thrust"}  # every other sample is named for its ruleset


def rules_of(sample: str) -> str:
    """The name of the rules that it shows."""
    return rulebook()[_RULES.get(sample, sample)].name


def load_sample(name: str) -> Campaign:
    if (wanted := name.strip().lower()) not in SAMPLES:
        raise NavigatorError(f"There is no sample “{name}”. Choose from {', '.join(SAMPLES)}.")
    return load(bundled("resources", "samples", f"{wanted}.starmap"))
