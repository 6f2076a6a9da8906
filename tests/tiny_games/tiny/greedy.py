from tiny import check, is_broken

VERSION = 1


def choose(view, legal, rng):
    check("choose")
    return "3" if is_broken("illegal") else legal[0]
