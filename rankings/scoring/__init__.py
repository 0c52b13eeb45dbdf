"""The maths, on NumPy arrays. It knows nothing of Django."""
