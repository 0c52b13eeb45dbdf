"""Categories and their entities."""
