"""A star-map navigator for tabletop games. The stable surface is the command line and the file format."""

__version__ = "2.0.0"
