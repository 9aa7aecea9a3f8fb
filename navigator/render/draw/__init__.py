"""Pens, symbols, text and textures."""
