"""Finding entities and reviews by what people type."""
