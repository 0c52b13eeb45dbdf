"""Badges and tables for other sites to show, and the pages that give their snippets."""
