"""The campaign as files for players and for other programs."""
