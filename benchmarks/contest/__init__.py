"""Measures what docs/contest.md says of the bot contest, at full size."""
