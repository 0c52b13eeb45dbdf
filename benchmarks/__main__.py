"""`make bench`: time the product beside each baseline, and print the table."""

import argparse
import json
import sys
from pathlib import Path

from benchmarks.stage import DATABASES, run_in, scratch_site
from benchmarks.table import Result, markdown

# In the order in which they run. Each is a method of `Programme`, but for the search.
USUAL = (
    *("publish", "publish-list", "pages", "mixed", "save", "delete"),
    *("places", "csv", "import-reviews", "import-facts"),
)
ON_REQUEST = ("simulate", "ten-million", "search")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--database", choices=DATABASES, help="default: both")
parser.add_argument(
    "--only",
    choices=USUAL + ON_REQUEST,
    nargs="+",
    default=USUAL,
    help=f"default: all but {', '.join(ON_REQUEST)}",
)
parser.add_argument("--small", action="store_true", help="a tenth of the data")
parser.add_argument("--names", type=Path, help="a file of entities to search; default: made up")
options = parser.parse_args()

scale, results = 0.1 if options.small else 1, {}
races = [group for group in USUAL + ON_REQUEST if group in options.only and group != "search"]
try:
    for database in [options.database] if options.database else DATABASES:
        print(f"\n{DATABASES[database]}", file=sys.stderr)
        with scratch_site(database) as site:
            site.environment["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
            site.command("migrate", "--run-syncdb")
            output = site.folder / "results.json"
            output.write_text("[]")
            try:
                if races:
                    run_in(site, "benchmarks.programme", output, scale, *races)
            finally:
                rows = json.loads(output.read_text())
                results[DATABASES[database]] = [Result(*row) for row in rows]
            if "search" in options.only:
                run_in(
                    site,
                    "benchmarks.search",
                    scale,
                    options.names.resolve() if options.names else "",
                )
finally:  # A race that fails leaves the results so far.
    if any(results.values()):
        print(f"\n{markdown(results)}")
