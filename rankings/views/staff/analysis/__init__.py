"""The overview, and the pages that compare methods and choose C."""
