"""timeout: is not reading its input"""

import time

time.sleep(60)
