"""timeout: seems to be asleep"""

import time

from talk import third_turn

third_turn()
time.sleep(60)
