"""Downloads, sent a page at a time so that their size does not matter."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import chain, islice

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from pydantic_core import to_json

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name like `=1+1`, so it gets the quote mark that means "text"."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _csv_line(row: Sequence[object]) -> str:
    line = io.StringIO()
    # Quoted, or a spreadsheet that splits on semicolons would find a new cell inside a name.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_as_text, row))
    return line.getvalue()


def csv_download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    # Without the byte order mark, Excel misreads names in other scripts.
    return _download(
        f"{name}.csv", "text/csv; charset=utf-8", chain("\ufeff", map(_csv_line, chain([header], rows)))
    )


def json_download(name: str, items: Iterable[object]) -> StreamingHttpResponse:
    lines = (("," if index else "") + to_json(item).decode() + "\n" for index, item in enumerate(items))
    return _download(f"{name}.json", "application/json", chain("[", lines, "]"))


def _download(filename: str, content_type: str, parts: Iterator[str]) -> StreamingHttpResponse:
    @sync_to_async
    def next_page() -> str:
        return "".join(islice(parts, 200))

    async def pages() -> AsyncIterator[bytes]:
        while page := await next_page():
            yield page.encode()

    disposition = f'attachment; filename="{filename}"'
    return StreamingHttpResponse(
        pages(), content_type=content_type, headers={"Content-Disposition": disposition}
    )
