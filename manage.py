#!/usr/bin/env python
"""Django's command line for this site. `snowpit manage` is the same thing."""

import sys

from snowpit.startup import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
