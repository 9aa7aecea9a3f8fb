"""Posting, against a stand-in on loopback that accepts, refuses, limits and hangs."""

import os

import pytest

from navigator.document.home import home
from navigator.errors import Cancelled, NavigatorError
from navigator.export import discord
from navigator.export.discord import Message, Post, Unsure, webhook_from
from tests.export.stand_in_discord import TOKEN, StandIn

PARTS = [Message("One @everyone"), Message("Two", "track.png", b"\x89PNG")]


@pytest.fixture
def channel(monkeypatch):
    monkeypatch.setattr(discord, "PATIENCE", 2.0)
    with StandIn() as stand_in:
        yield stand_in


def post_to(channel):
    return Post(webhook_from(channel.address), PARTS)


def test_the_parts_go_in_order_with_their_file_and_can_mention_no_one(channel):
    post_to(channel).send()
    post_to(channel).send()
    assert channel.texts == ["One @everyone", "Two"]
    assert [one.files for one in channel.posted] == [{}, {"track.png": b"\x89PNG"}]
    assert all(one.payload["allowed_mentions"] == {"parse": []} and one.query == "wait=true" for one in channel.posted)


def test_a_limit_is_waited_out(channel):
    channel.script = ["accept", "limit", "limit"]
    post_to(channel).send()
    assert (channel.texts, channel.requests) == (["One @everyone", "Two"], 4)


@pytest.mark.parametrize(
    ("answer", "said"),
    [("gone", "deleted"), ("refuse", "Invalid Form Body"), ("long limit", "longer pause"), ("redirect", "307")],
)
def test_a_refusal_is_not_retried_and_the_next_try_carries_on(channel, answer, said):
    channel.script = ["accept", answer]
    with pytest.raises(NavigatorError, match=said) as refusal:
        post_to(channel).send()
    assert channel.requests == 2 and TOKEN not in str(refusal.value)
    post_to(channel).send()
    assert channel.texts == ["One @everyone", "Two"]


@pytest.mark.parametrize("answer", ["hang", "drop", "fault"])
def test_a_message_that_may_have_arrived_is_not_sent_again_unasked(channel, answer):
    channel.script = [answer]
    for _ in range(2):
        with pytest.raises(Unsure) as doubt:
            post_to(channel).send()
        assert channel.requests == 1 and TOKEN not in str(doubt.value) and doubt.value.__cause__ is None
    post_to(channel).settle(arrived=True)
    post_to(channel).send()
    assert channel.texts == ["One @everyone", "Two"]


def test_a_hanging_post_can_be_cancelled(channel):
    def cancel_once_it_has_gone(*_):
        if channel.requests:
            raise Cancelled

    channel.script = ["hang"]
    with pytest.raises(Cancelled):
        post_to(channel).send(cancel_once_it_has_gone)
    assert post_to(channel).states == ["unsure", None]


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_a_webhooks_address_is_taken(address):
    with pytest.raises(NavigatorError, match="not a webhook's address"):
        webhook_from(address)


def test_the_address_is_kept_for_this_user_alone():
    address = f" https://discord.com/api/webhooks/1/{TOKEN}?thread_id=7 "
    assert webhook_from(address).thread == "7" and TOKEN not in repr(webhook_from(address))
    discord.keep_address("one", address)
    assert (discord.address_for("one"), discord.address_for("other")) == (address.strip(), "")
    assert os.name == "nt" or (home() / "discord.json").stat().st_mode & 0o077 == 0


def test_a_file_past_the_limit_is_refused_before_anything_goes(channel):
    with pytest.raises(NavigatorError, match="Discord takes 10"):
        Post(webhook_from(channel.address), [Message("One"), Message("Two", "map.html", bytes(10 * 2**20 + 1))])
