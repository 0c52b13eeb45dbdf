"""Time the pages and commands, cold and warm, on data of several shapes.

    python -m benchmarks.survey [--database sqlite] [SHAPE ...]

`python -m benchmarks.tour` does the same on the site that the environment names. It adds a
superuser, a vote and a report, so run it on a copy.
"""

import argparse

from benchmarks.stage import DATABASES, run_in, scratch_site

SHAPES = ("demo", "usual", "large", "many-entities", "one-entity", "many-categories", "many-years")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=DATABASES, default="postgresql")
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    options = parser.parse_args()
    for shape in options.shapes or SHAPES:
        with scratch_site(options.database) as site:
            print(f"\n{shape}, on {options.database}\n", flush=True)
            run_in(site, "benchmarks.tour", shape)
