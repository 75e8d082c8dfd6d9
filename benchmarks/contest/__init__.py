"""Measures what docs/reference/measurements.md says of the bot contest, at full size."""
