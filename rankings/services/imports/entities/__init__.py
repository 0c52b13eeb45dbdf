"""A file of entities."""
