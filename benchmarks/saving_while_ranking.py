"""How long a review takes to save on SQLite, while `serve` keeps refreshing a large ranking.

python -m benchmarks.saving_while_ranking [--entities 100000] [--seconds 120]
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from benchmarks.stage import scratch_site

A_SECOND = 5
_REVIEWS_EACH = 10  # Well within an account's rate limit.


def measure(site, *, entities, seconds):
    """Returns each review's seconds, its status, and how many refreshes there were meanwhile."""
    from benchmarks.data import Shape, create_reviews
    from rankings.services.publishing.editions import publish_year
    from rankings.services.publishing.live import refresh_live
    from tests.factories import make_user
    from tests.processes.visitor import Visitor

    category = create_reviews("colleges", Shape(3 * entities, entities, largest=entities // 100))
    publish_year(category=category, year=category.calendar.current_year - 1)
    first = refresh_live(category)
    url, count = site.serve().url, seconds * A_SECOND
    visitors = [Visitor(url, make_user()) for _ in range(-(-count // _REVIEWS_EACH))]
    forms = [visitor.review_form(category.entities.first())[1] for visitor in visitors]
    ids = Random(0).sample(sorted(category.entities.values_list("pk", flat=True)), count)
    start = time.monotonic() + 1

    def review(n):
        """Timed from when it was due, so a slow answer cannot hide those behind it."""
        due, who = start + n / A_SECOND, n % len(visitors)
        time.sleep(max(0, due - time.monotonic()))
        form = f"{url}/reviews/write/{ids[n]}/", forms[who]
        answer = visitors[who].send(form, rating=1 + n % 5, text="Good teachers, cold rooms.")
        return time.monotonic() - due, answer.status_code

    with ThreadPoolExecutor(32) as pool:
        times, statuses = zip(*pool.map(review, range(count)), strict=True)
    return times, statuses, category.editions.live().get().pk - first.pk


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--entities", type=int, default=100_000)
    parser.add_argument("--seconds", type=int, default=120)
    options = parser.parse_args()
    with scratch_site("sqlite") as site, site.attached():
        times, statuses, refreshes = measure(site, **vars(options))
    saved = f"{statuses.count(302)} of {len(times)} reviews saved, during {refreshes} refreshes."
    shares = {"Half": 50, "90%": 90, "99%": 99, "all": 100}
    took = [f"{name} in {np.percentile(times, at) * 1000:,.0f} ms" for name, at in shares.items()]
    print(saved, ", ".join(took))


if __name__ == "__main__":
    main()
