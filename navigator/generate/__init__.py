"""Random galaxies and systems."""
