"""crash: A bot cannot start processes"""

import os
import time

for _ in range(20):
    if os.fork() == 0:
        time.sleep(5)
        os._exit(0)
