"""A signed-in person's pages: their account and notices, and what they send to staff."""
