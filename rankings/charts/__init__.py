"""Numbers in, SVG out. It knows nothing of Django."""
