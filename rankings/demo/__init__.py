"""A site full of fictional places and reviews, to try the product on."""

from rankings.demo.filling import open_demo

__all__ = ["open_demo"]
