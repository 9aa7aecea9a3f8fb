"""Traveller sectors, by Traveller Map's specifications of their data files and metadata."""
