"""Puts plans and results into words. Nothing reads these words back."""
