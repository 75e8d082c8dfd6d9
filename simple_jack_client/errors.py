"""What can go wrong at a table."""


class TableError(Exception):
    """The server refused something, or is out of reach. `code` is for programs."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class UnfairDealError(TableError):
    """There is proof that the server changed a round."""
