"""What a GM does in any evening, whatever the game."""

from navigator.files.format import decode, encode


def call_it_a_night(desk):
    """The campaign saves whole, and all that was played since it was opened can be undone and done again.

    Returns the campaign as it is with all of that undone.
    """
    played, document = desk.campaign.copy(), desk.session.document
    assert decode(encode(played)) == played
    steps = 0
    while document.undo_name:
        document.undo()
        steps += 1
    undone = desk.campaign.copy()
    for _ in range(steps):
        document.redo()
    assert desk.campaign == played
    return undone


def take(desk, ship):
    desk.choose(desk.travel.ship.ships, ship)


def see_it_through(desk, *dice):
    """Flies the plotted route on these dice, saying nothing of whatever is met."""
    for _ in range(40):
        buttons = desk.buttons()
        if answer := next((one for one in ("Say nothing", "Dismiss", "Not now", "Arrive") if one in buttons), None):
            desk.press(answer)
        elif desk.runner.stage:
            desk.roll(*dice) if "Type dice" in buttons else desk.go("Go")
        else:
            return
    raise AssertionError("the trip did not end")
