"""What staff learn of a list: a recipe before it is saved, and the two methods side by side."""
