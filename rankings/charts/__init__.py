"""Numbers in, SVG out. It knows nothing of Django, and never sees text that a user wrote."""
