"""Guests, and how each proves who they are."""

from typing import cast

from django.db import models
from django.utils import timezone

from tables.codes import new_key
from tables.protocol.faces import Face, default_face

# Room for a 20-character name and the " (2)" that tells it from its twin.
SHOWN_NAME_LENGTH = 32


class Guest(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_key, editable=False)
    name = models.CharField(max_length=SHOWN_NAME_LENGTH)
    chosen_face = models.JSONField(null=True, blank=True, editable=False)  # either part of a Face, or both
    bot = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    erased = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now, db_index=True, help_text="To the nearest day.")

    class Meta:
        default_permissions = ("view", "change")
        permissions = [("ban_guest", "Can ban guest"), ("erase_guest", "Can erase guest")]

    def __str__(self) -> str:
        # Not the name: the admin's log keeps this string, and a name must be erasable.
        return f"Guest {self.id}"

    @property
    def face(self) -> Face:
        return cast(Face, default_face(self.id) | (self.chosen_face or {}))


class Token(models.Model):
    """One device's proof of being a guest. Only its hash is kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="tokens")
    # Set on a transfer code, which is good only for getting a real token.
    expires = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Token of guest {self.guest_id}"
