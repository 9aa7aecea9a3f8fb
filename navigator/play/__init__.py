"""The game in progress, with no Qt: the session, planning, running trips and what the players are shown."""
