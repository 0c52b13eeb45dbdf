"""What staff do to many rows: at once if it is little, and otherwise as a job."""
