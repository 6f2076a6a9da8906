"""Long runs and timings. Run each from the project's root, as `python -m benchmarks.NAME`.

docs/figures.md has their results.
"""

GAME = "melding-snow"
"""What is played where the platform is measured and any one game would do."""
