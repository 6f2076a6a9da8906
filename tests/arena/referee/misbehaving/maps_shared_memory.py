"""memory: more than its 128 MiB"""

import mmap
import time

from talk import third_turn

third_turn()
shared = mmap.mmap(-1, 300 << 20)
for _ in range(300):
    shared.write(b"x" * (1 << 20))
time.sleep(60)
