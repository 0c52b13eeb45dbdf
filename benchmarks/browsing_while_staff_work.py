"""How long visitors wait while a worker merges, deletes and undoes, on a site of real processes.

python -m benchmarks.browsing_while_staff_work [--reviews 1000000] [--database sqlite]
"""

import argparse

from benchmarks.stage import DATABASES, run_in, scratch_site

parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
parser.add_argument(
    "--reviews", type=int, default=1_000_000, help="of the category, and again of the import"
)
parser.add_argument("--database", choices=DATABASES, help="default: both")
options = parser.parse_args()

for database in [options.database] if options.database else DATABASES:
    print(f"\n{DATABASES[database]}", flush=True)
    with scratch_site(database) as site:
        site.environment["DJANGO_SETTINGS_MODULE"] = "benchmarks.unlimited"
        run_in(site, "benchmarks.staff_work", options.reviews)
