"""memory: more than its 128 MiB"""

import time

from talk import third_turn

third_turn()
hoard = [b"x" * (1 << 20) for _ in range(300)]
time.sleep(60)
