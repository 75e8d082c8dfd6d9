"""Lets a program play at a Simple Jack table. docs/bots.md is its manual.

Only these names are public.
"""

from simple_jack_client.bot import play
from simple_jack_client.errors import TableError, UnfairDealError
from simple_jack_client.view import View

__all__ = ["TableError", "UnfairDealError", "View", "play"]
