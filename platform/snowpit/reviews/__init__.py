"""Reviews of a site's games, which `arena.review` makes on the workers.

Someone asks (`services`), and the row waits in a `queue` of its own, which shares the workers with
the matches by their order. A worker that has the game's master runs it (`running`). The row keeps
the findings and a copy of the replay, so a review outlives the pruning of its match's files.

Other apps' pages take a review's parts through the tags in `templatetags/reviews.py`.
"""
