"""What the staff analyses work on."""
