"""A default that has changed is for new campaigns only."""

from pathlib import Path

import pytest

from navigator.campaign.campaign import Campaign
from navigator.files.format import decode, encode
from navigator.files.samples import SAMPLES, load_sample
from navigator.files.saving import load
from navigator.rulesets import brp, moo3, wcrpg


def options(campaign):
    settings = campaign.settings
    return (
        wcrpg.fields.Options.of(settings).recharge_hours,
        brp.fields.Options.of(settings).flat_drifts,
        moo3.fields.Options.of(settings).straight_line,
        wcrpg.fields.Options.of(settings).cap,
        settings.traders,
    )


@pytest.mark.parametrize("name", ["", *SAMPLES])
def test_new_campaigns_and_the_samples_have_todays(name):
    assert options(decode(encode(load_sample(name) if name else Campaign()))) == (1, False, False, 3, 25)


def test_a_campaign_saved_before_keeps_its_own():
    campaign = load(Path(__file__).parents[1] / "fixtures/released-1/mid-flight-brp.starmap")
    assert options(campaign) == options(decode(encode(campaign))) == (None, True, True, None, 0)
