"""crash: thread"""

import threading
import time

threading.stack_size(1 << 16)
for _ in range(500):
    threading.Thread(target=time.sleep, args=[60], daemon=True).start()
time.sleep(60)
