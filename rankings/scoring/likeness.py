"""How unlike each other some entities are in one respect."""

import numpy as np

from rankings.scoring.stars import Floats, Ints


def differences(values: Floats | Ints, own: int, *, is_ordered: bool) -> Floats:
    """From the value at `own`: 0 if equal, and at most 1, which an unknown one (NaN) has.

    Ordered values differ by the share of the values between them, so no unit or outlier matters.
    """
    if not is_ordered or np.isnan(values[own]):
        return np.where(values == values[own], 0.0, 1.0)
    places = np.searchsorted(np.sort(values), values)
    return np.where(np.isnan(values), 1.0, np.abs(places - places[own]) / len(values))
