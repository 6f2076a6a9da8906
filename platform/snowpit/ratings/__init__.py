"""Each season's ratings, head-to-head totals and standings."""
