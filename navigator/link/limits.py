"""How much the link takes from browsers. docs/live-link.md states those that a player may meet."""

MESSAGE_BYTES = 128 * 1024
MESSAGES_A_SECOND = 20  # from one browser; more than that wait their turn
MESSAGES_AT_ONCE = 60
ALL_MESSAGES_A_SECOND = 100  # from all of them together
PINGS_A_SECOND = 2
BROWSERS = 32
CONNECTIONS = 100  # that have not shown the key, or are only fetching the page
GREETING_SECONDS = 5  # within which a new socket must say whose it is
UNREAD_MESSAGES = 500  # past which a browser that has stopped reading is dropped

PLANNING_SECONDS = 5.0  # for one question
QUESTIONS_WAITING = 6  # for one browser
STOPS = 8

PLAYERS = 50
NAME_LETTERS = 40
NOTE_LETTERS = 20_000
NOTES = 500  # and pins, for one player
ALL_NOTE_LETTERS = 200_000  # for one player
PROPOSALS = 5  # for one player
