"""Reviews, their votes and their tallies."""
