"""The site's own settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

_data = os.environ["SNOWPIT_DATA"] = tempfile.mkdtemp(prefix="snowpit-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
# Or the workers that one test starts would give way to all the other tests.
os.environ["SNOWPIT_WORKER_NICE"] = "0"
# Each of their games takes a second, so only the tests that are about them seat them.
os.environ["SNOWPIT_MASTERS_PLAY"] = "0"

from snowpit.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Ids start again in each test, so all of a run's requests would count as one account's.
REQUESTS_PER_MINUTE = VISITOR_REQUESTS_PER_MINUTE = 1_000_000

# A worker in the test's own process has no thread to report in.
LEASE_SECONDS = 3600

# Otherwise each new test client begins by listing every static file.
WHITENOISE_AUTOREFRESH = True
