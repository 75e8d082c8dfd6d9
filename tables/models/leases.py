"""Which processes are alive."""

from django.db import models


class Lease(models.Model):
    """A process's right to run its tables, until a time on the database's clock."""

    id = models.CharField(primary_key=True, max_length=32)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Lease {self.id}"
