"""The state of background work."""
