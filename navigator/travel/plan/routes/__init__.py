"""Route search between the stars, for any ruleset."""
