"""The REST API: the same queries and services as the pages, in JSON."""
