"""timeout: used up its CPU time"""

import threading
import time

from talk import endlessly, third_turn


def spin():
    while endlessly():
        pass


third_turn()
threading.Thread(target=spin).start()
time.sleep(60)
