"""Long runs and timings. Run each from the project's root, as `python -m benchmarks.NAME`.

docs/figures.md has their results.
"""
