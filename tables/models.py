"""What is stored.

Whatever play depends on is written only by the table's actor, through tables.store.writer. Others touch only
history: clearing deletes from it, and renaming or erasing a guest rewrites their name.
"""

from typing import cast

from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from tables.codes import CODE_PATTERN, new_code, new_key, new_seed
from tables.protocol.frames import Settings, State

# Room for a 20-character name and the " (2)" that tells it from its twin.
SHOWN_NAME_LENGTH = 32


class Guest(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_key, editable=False)
    name = models.CharField(max_length=SHOWN_NAME_LENGTH)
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


class Token(models.Model):
    """One device's proof of being a guest. Only its hash is kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="tokens")
    # Set on a transfer code, which is good only for getting a real token.
    expires = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Token of guest {self.guest_id}"


class Lease(models.Model):
    """A process's right to run its tables, until a time on the database's clock."""

    id = models.CharField(primary_key=True, max_length=32)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Lease {self.id}"


class Table(models.Model):
    code = models.CharField(
        max_length=32,
        unique=True,
        default=new_code,
        validators=[RegexValidator(f"^{CODE_PATTERN}$", "Use 3 to 32 letters and digits.")],
    )
    created = models.DateTimeField(default=timezone.now)
    opened_by = models.ForeignKey(Guest, models.SET_NULL, null=True, blank=True, related_name="+")
    standing = models.BooleanField(default=False, help_text="It has no host, and is never cleared away.")
    exhibition = models.BooleanField(default=False)

    game = models.CharField(max_length=32)
    seats = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict, blank=True)
    pace_ms = models.PositiveSmallIntegerField(default=700)
    turn_seconds = models.PositiveSmallIntegerField(null=True, blank=True, default=30)
    clock_chosen = models.BooleanField(default=False)  # until it is, one person alone has no clock
    listed = models.BooleanField(default=True)
    locked = models.BooleanField(default=False)
    auto_deal = models.BooleanField(default=False)
    chat = models.BooleanField(default=True)
    next_settings = models.JSONField(null=True, blank=True)  # only those that wait for the round's end

    host = models.ForeignKey(Guest, models.SET_NULL, null=True, blank=True, related_name="+")
    closed = models.BooleanField(default=False)
    paused = models.CharField(max_length=8, blank=True)  # by whom
    rounds = models.PositiveIntegerField(default=0)
    playing = models.BooleanField(default=False)
    start_queued = models.BooleanField(default=False)
    lead = models.PositiveSmallIntegerField(null=True, blank=True)
    computers = models.JSONField(default=dict, blank=True)  # by seat
    computers_hired = models.PositiveIntegerField(default=0)
    dealer_wins = models.PositiveIntegerField(default=0)
    receipts = models.JSONField(default=dict, blank=True)  # the last commands, so that none acts twice

    # The next round's secrets and randomness.
    next_seed = models.CharField(max_length=64, default=new_seed, editable=False)
    next_deck = models.JSONField(null=True, editable=False)
    contributions = models.JSONField(default=list, blank=True)

    # Copies, for lists that must not wake the actor.
    people = models.PositiveSmallIntegerField(default=0)
    spectators = models.PositiveIntegerField(default=0)
    active_at = models.DateTimeField(default=timezone.now)

    owner = models.CharField(max_length=32, blank=True)  # a lease's id, or empty while the table sleeps
    epoch = models.PositiveIntegerField(default=0)

    class Meta:
        permissions = [("moderate_table", "Can moderate table"), ("arrange_table", "Can arrange a deck")]

    def __str__(self) -> str:
        return self.code

    @property
    def state(self) -> State:
        return "closed" if self.closed else "playing" if self.playing else "idle"

    @property
    def settings(self) -> Settings:
        return cast(Settings, {name: getattr(self, name) for name in Settings.__annotations__})

    @property
    def coming_settings(self) -> Settings:
        """Those that the next round will be played under."""
        waiting = self.next_settings or {}
        return cast(Settings, {name: waiting.get(name, now) for name, now in self.settings.items()})


class Member(models.Model):
    """A guest at one table. It outlasts the seat, so that chips and wins are there on their return."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="members", db_index=False)
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=SHOWN_NAME_LENGTH)
    bot = models.BooleanField(default=False)
    seat = models.PositiveSmallIntegerField(null=True)
    wins = models.PositiveIntegerField(default=0)
    tab = models.JSONField(default=dict)
    muted = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    last_seen = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "guest"], name="one_member_a_guest")]

    def __str__(self) -> str:
        return f"Guest {self.guest_id} at table {self.table_id}"


class Round(models.Model):
    """Its inputs are stored before its first card, and its events before its banner."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="history", db_index=False)
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=32)
    started = models.DateTimeField(default=timezone.now)
    with_people = models.BooleanField()  # as opposed to only computers and bots
    arranged = models.BooleanField(default=False)

    opening = models.JSONField()  # the round_started event
    seed = models.CharField(max_length=64, editable=False)  # a secret until the round has finished
    deck = models.JSONField(null=True, editable=False)  # likewise
    answers = models.JSONField(default=list)  # [turn, move, amount, by], in the order given

    finished = models.DateTimeField(null=True)
    void = models.BooleanField(default=False)
    events = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_round_a_number")]
        indexes = [
            models.Index(fields=["with_people", "started"], name="round_by_age"),
            # The admin counts, filters and pages by this alone, and so never reads through the events.
            models.Index(fields=["id", "game", "with_people", "void", "arranged"], name="round_by_kind"),
        ]
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"Round {self.number}"


class Play(models.Model):
    """One person's part in a finished round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="plays")
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="plays")
    game = models.CharField(max_length=32)
    counted = models.BooleanField()  # not if the round was void or arranged, or they sat it out
    won = models.BooleanField()
    net = models.IntegerField(null=True)
    choices = models.PositiveSmallIntegerField()
    by_the_book = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Guest {self.guest_id} in round {self.round_id}"


class ChatLine(models.Model):
    key = models.CharField(max_length=32, unique=True, default=new_key)
    table = models.ForeignKey(Table, models.CASCADE, related_name="lines")
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="lines")
    name = models.CharField(max_length=SHOWN_NAME_LENGTH)
    text = models.TextField()
    said = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        permissions = [("moderate_chatline", "Can take down chat line")]

    def __str__(self) -> str:
        return f"Line {self.key}"
