"""The environment, and the values from it that several settings need."""

from pathlib import Path

import environ

env = environ.Env()
env.read_env(Path(".env"))

DATA_DIR = Path(env.str("REVIEWSITE_DATA_DIR", "data")).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
REDIS_URL: str = env.str("REDIS_URL", "")
