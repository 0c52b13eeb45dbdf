"""Keeping what is slow to work out."""
