"""The errors that a user is meant to read."""


class NavigatorError(Exception):
    """Bad input or a refusal. Its message names the cause and is shown as it is."""


class Cancelled(Exception):
    """Raised from a `Progress` callback to abandon long work."""
