"""A site full of fictional places and reviews, to try the product on."""

from rankings.demo.filling import open_demo
from rankings.demo.sign_ins import SignIn

__all__ = ["SignIn", "open_demo"]
