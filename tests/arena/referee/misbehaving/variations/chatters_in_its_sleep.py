"""timeout: No answer came"""

import time

from talk import endlessly, third_turn

third_turn()
while endlessly():
    print("zzz", flush=True)
    time.sleep(0.01)
