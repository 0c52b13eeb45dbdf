"""The Jinja2 engine, and the functions and filters that templates may use."""
