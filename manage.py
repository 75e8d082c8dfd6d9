#!/usr/bin/env python3
"""Django's commands, on the same data as `simple-jack`."""

import sys

from simple_jack_site.startup import run_django

if __name__ == "__main__":
    run_django(sys.argv[1:])
