"""The processes that run beside the web server: workers, and the scheduler."""
