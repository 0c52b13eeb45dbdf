"""Signing up and in: allauth's pages, with the site's rules."""
