"""Writes: one function a use case. Callers check who may ask for it."""
