"""Finds things by name, and says which names would give a secret away."""
