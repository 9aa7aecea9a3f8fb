"""Copies and deletes records so that every reference between them stays valid."""
