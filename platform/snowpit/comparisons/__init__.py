"""Is one version of a bot stronger than another, against the ladder's real opponents?

Both play pairs of matches with one seed and one table. The scheduler (`runner`) adds each pair
to the sequential test in `arena.ratings.sequential`, and queues more until the answer is clear.
"""
