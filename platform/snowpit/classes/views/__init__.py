"""Pages for getting a class in (`enrolling`), for its `milestones`, and for its `results`."""
