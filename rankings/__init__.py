"""The product: entities, their reviews, and the rankings made from them."""
