"""Sentences that several interfaces say alike."""
