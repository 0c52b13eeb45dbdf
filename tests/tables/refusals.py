import re
from contextlib import contextmanager

import pytest

from rankings.management.wording import for_the_terminal


@contextmanager
def refused(kind, pattern):
    """Like `pytest.raises`, with the message as a command words it."""
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(pattern, for_the_terminal(caught.value.message))
