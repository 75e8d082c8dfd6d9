"""What the coach has made of a guest's rounds."""

from django.db import models

from tables.models.guests import Guest


class Skill(models.Model):
    """A running account, which outlasts the rounds that it was made from. tables/coach/skill.py keeps it."""

    ACCOUNT = ("through", "options", "rounds", "net", "deal", "moves", "runs", "cells")

    guest = models.OneToOneField(Guest, models.CASCADE, primary_key=True, related_name="+")
    through = models.BigIntegerField(default=0)  # the key of the last play that it holds
    options = models.JSONField(default=dict)  # of that play's round

    # Of the rounds with chips.
    rounds = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    deal = models.FloatField(default=0)
    moves = models.FloatField(default=0)

    runs = models.JSONField(default=list)  # [until, choices, mistakes], oldest first
    cells = models.JSONField(default=dict)  # [choices, mistakes, cost] by a cell of the chart: "hard 16 10"

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Skill of guest {self.guest_id}"
