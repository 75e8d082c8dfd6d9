"""The one place where a file's bytes become text."""

import codecs
import json
from collections.abc import Iterator
from itertools import chain

# Word and Excel save "plain text" in Windows-1252, whose quotes, dashes and accents are not UTF-8.
WINDOWS = "as-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(WINDOWS, _as_windows)


def decoded(blocks: Iterator[bytes], errors: str = WINDOWS) -> Iterator[str]:
    """UTF-8, UTF-16 or UTF-32, with any byte order mark dropped. Raises UnicodeError for what is none."""
    first = next(blocks, b"")
    return codecs.iterdecode(chain([first], blocks), json.detect_encoding(first), errors)
