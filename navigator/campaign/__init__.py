"""Frozen records with stable random ids, and the coordinates that place them."""
