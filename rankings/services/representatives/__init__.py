"""Claims, what they bar, and the daily mail."""
