"""Builds the installer for the system that it runs on. docs/installing.md says what each one does."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
NAME, SLUG = "Star-Map Navigator", "starmap-navigator"
SUMMARY = "Plot, roll and show travel on a star map, for tabletop games"
