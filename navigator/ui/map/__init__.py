"""A map on the screen, and the GM's own."""
