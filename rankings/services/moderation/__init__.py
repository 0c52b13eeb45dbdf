"""Reports, holds and flags, and what staff decide about them."""
