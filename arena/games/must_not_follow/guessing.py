"""The other players' hands, as far as one seat can guess them."""

from collections import Counter
from itertools import chain
from random import Random

from arena.games.must_not_follow.cards import DECK, HAND_SIZE
from arena.games.must_not_follow.messages import View


def guess_hands(view: View, rng: Random) -> list[list[str]]:
    hands = [list(known) for known in view["known"]]
    hands[view["seat"]] = list(view["hand"])
    unseen = list((DECK - Counter(chain(view["gone"], *hands))).elements())
    opener, sizes = view["opener"], view["hand_sizes"]
    if opener is not None and "R3" in unseen:
        # Had anyone but the opener held it they would have led, so it is there or was never dealt.
        room = sizes[opener] - len(hands[opener])
        undealt = DECK.total() - view["players"] * HAND_SIZE
        unseen.remove("R3")
        if rng.randrange(room + undealt) < room:
            hands[opener].append("R3")
    rng.shuffle(unseen)
    for hand, size in zip(hands, sizes, strict=True):
        hand += [unseen.pop() for _ in range(size - len(hand))]
    return hands
