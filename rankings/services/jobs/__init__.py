"""Background work, mail and alerts."""
