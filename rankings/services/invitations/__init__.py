"""Drives for reviews, their links and their mail."""
