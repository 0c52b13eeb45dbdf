"""Methodologies, editions and the live ranking."""
