"""timeout: No answer came"""

import time

from talk import play, turns

for turn in turns():
    time.sleep(0.4)
    play(turn)
