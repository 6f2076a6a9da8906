import pytest

from tests.platform.playing import judged
from tests.platform.tournaments.events import copy_of

# No JSON module to import, since these tests start it some hundreds of times.
QUICK = """\
import sys
for line in sys.stdin:
    if line.startswith('{"type":"turn"'):
        id = line.split('"id":')[1].split(",")[0]
        move = line.split('"legal":[')[1].split("]")[0].split(",")[-1]
        print('{"id":%s,"move":%s}' % (id, move), flush=True)
"""


@pytest.fixture
def field(worker, ladder, ada):
    """`field(n)` is n owners' active bots, Ada's first."""
    first = judged(worker, ada, ladder, source=QUICK)
    return lambda n: [first, *(copy_of(first, f"rival{number}") for number in range(1, n))]
