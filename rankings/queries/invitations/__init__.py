"""Drives for reviews, and their links."""
