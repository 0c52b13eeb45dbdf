"""Run the command that follows with DATABASE_URL set to a throwaway PostgreSQL."""

import os
import subprocess
import sys
from contextlib import closing

from tests.processes.servers import PostgreSQL

if __name__ == "__main__":
    with closing(PostgreSQL()) as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url()})
    sys.exit(status)
