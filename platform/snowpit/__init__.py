"""The site, its API, its tasks and the command line. See docs/architecture.md."""
