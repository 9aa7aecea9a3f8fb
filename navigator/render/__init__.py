"""Paints a campaign through a camera on any QPainter."""
