"""The processes that keep a site going: workers, the scheduler, and their broker."""
