"""A file of reviews."""
