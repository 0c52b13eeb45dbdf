"""The staff pages that bring files in and out."""
