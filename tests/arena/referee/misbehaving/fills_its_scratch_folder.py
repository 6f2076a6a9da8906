"""crash: scratch folder"""

import os
import time
from pathlib import Path

for number in range(100):
    Path(os.environ["TMPDIR"], str(number)).write_bytes(b"x" * (1 << 20))
time.sleep(60)
