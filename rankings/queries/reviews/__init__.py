"""Reviews, and the tallies and scores that follow from them."""
