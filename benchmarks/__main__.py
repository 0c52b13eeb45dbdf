"""`make bench`: time the product beside each baseline, and print the table."""

import argparse
from pathlib import Path

from benchmarks.stage import DATABASES, run_in, scratch_site

GROUPS = (
    "publish",
    "publish-list",
    "pages",
    "list-pages",
    "save",
    "import",
    "import-facts",
    "simulate",
    "ten-million",
    "search",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--database", choices=DATABASES, help="default: both")
parser.add_argument("--only", choices=GROUPS, nargs="+", default=GROUPS)
parser.add_argument("--small", action="store_true", help="a tenth of the reviews")
parser.add_argument("--names", type=Path, help="a file of entities to search; default: made up")
options = parser.parse_args()

for database in [options.database] if options.database else DATABASES:
    with scratch_site(database) as site:
        site.environment["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
        site.command("migrate")
        site.command("migrate", "--run-syncdb")
        server = site.service("web") if database == "postgresql" else site.serve()
        print(f"\n{database}, {'gunicorn' if database == 'postgresql' else 'serve'}\n", flush=True)
        scale = 0.1 if options.small else 1
        if races := set(options.only) - {"search"}:
            run_in(site, "benchmarks.programme", server.url, server.popen.pid, scale, *races)
        if "search" in options.only:
            names = options.names.resolve() if options.names else ""
            run_in(site, "benchmarks.search", scale, names)
