"""What hot queries are built with."""

from reviewsite.compiled import Rows, compiled_once

__all__ = ["Rows", "compiled_once"]
