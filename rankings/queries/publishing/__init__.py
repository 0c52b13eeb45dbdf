"""Methodologies, editions and their rows."""
