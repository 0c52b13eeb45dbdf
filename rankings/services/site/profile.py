"""Changing the site's name, look and pages."""

import time
from io import BytesIO
from typing import IO

from django.db import transaction

from rankings.caching.results import forget_in_this_process
from rankings.models import SiteProfile
from rankings.services.validation import refuse_invalid
from reviewsite.refusals import Refusal

LARGEST_LOGO_BYTES = 5 * 1024 * 1024
_MOST_PIXELS = 25_000_000
_STORED_SIZE = (224, 64)  # Twice what the masthead shows, for sharp screens.


def save_profile(profile: SiteProfile) -> None:
    profile.version = time.time_ns() // 1000
    refuse_invalid(profile)
    profile.save()
    transaction.on_commit(forget_in_this_process)  # So that the owner sees it at once.


def shrink_logo(file: IO[bytes]) -> bytes:
    """A small PNG of the picture alone, whatever else the file held."""
    from PIL import Image, ImageOps  # Slow to import, and needed only here.

    stored = BytesIO()
    try:
        with Image.open(file, formats=["PNG", "JPEG", "WEBP", "GIF"]) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            logo = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(f"The logo has more than {_MOST_PIXELS:,} pixels. Shrink it first.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("That is not a whole PNG, JPEG, WebP or GIF picture.") from None
    logo.thumbnail(_STORED_SIZE)
    logo.info.clear()
    logo.save(stored, "PNG", optimize=True)
    return stored.getvalue()
