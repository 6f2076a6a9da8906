"""The REST API, under /api/v1/. Views are thin: selectors read for them, and services write."""
