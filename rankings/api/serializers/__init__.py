"""What the API takes and gives. A field that is not listed here is never sent."""
