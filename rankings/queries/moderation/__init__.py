"""What waits for moderators."""
