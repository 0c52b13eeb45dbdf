#!/usr/bin/env python
"""Run a command from a checkout. Once installed, `reviewsite` does the same."""

from reviewsite.cli import main

if __name__ == "__main__":
    main()
