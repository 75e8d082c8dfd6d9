"""Lets a program play at a Simple Jack table, or in a tournament. docs/reference/bots.md is its manual.

Only these names are public.
"""

from engine.bots import View
from simple_jack_client.bot import play
from simple_jack_client.errors import TableError, UnfairDealError

__all__ = ["TableError", "UnfairDealError", "View", "play"]
