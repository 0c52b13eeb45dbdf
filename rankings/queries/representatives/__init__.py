"""Who speaks for an entity, and who asks to."""
