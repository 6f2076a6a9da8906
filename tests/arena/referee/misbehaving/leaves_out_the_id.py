"""timeout: left the `id` out"""

import json

from talk import third_turn, turns

print(json.dumps({"move": third_turn()["legal"][0]}), flush=True)
list(turns())
