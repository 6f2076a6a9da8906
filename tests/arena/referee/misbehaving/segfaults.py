"""crash: SIGSEGV"""

import ctypes

from talk import third_turn

third_turn()
ctypes.string_at(0)
