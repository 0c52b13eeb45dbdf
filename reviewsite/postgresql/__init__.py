"""A database engine: Django's for PostgreSQL, with what the site's locks need of a session."""
