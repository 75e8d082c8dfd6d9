"""What the database holds, read with plain SQL so that no product code stands between it and the checker."""

import contextlib
import json
import sqlite3

import psycopg

_JSON_COLUMNS = ("events", "tab", "contributions")


def query(server, sql):
    """Rows as dicts, from that server's database."""
    url = server.env.get("DATABASE_URL")
    database = (
        psycopg.connect(url) if url else sqlite3.connect(server.home / "simple-jack.sqlite3", timeout=10)
    )
    with contextlib.closing(database), database:
        cursor = database.execute(sql)
        names = [column[0] for column in cursor.description or ()]
        return [dict(map(_decoded, names, row)) for row in (cursor if names else ())]


def _decoded(name, value):
    return name, json.loads(value) if name in _JSON_COLUMNS and isinstance(value, str) else value


def stored_tables(server):
    """By code: the table's row, with its `history`, `members`, `plays` and chat `lines`."""
    parts = {
        "history": "SELECT table_id, number, events FROM tables_round ORDER BY number",
        "members": "SELECT table_id, guest_id, seat, wins, tab FROM tables_member",
        "plays": "SELECT table_id, number, guest_id FROM tables_play JOIN tables_round r ON r.id = round_id",
        "lines": "SELECT table_id, text FROM tables_chatline",
    }
    rows = query(server, "SELECT id, code, epoch, dealer_wins, next_seed, contributions FROM tables_table")
    tables = {row["id"]: row | {part: [] for part in parts} for row in rows}
    for part, sql in parts.items():
        for row in query(server, sql):
            tables[row["table_id"]][part].append(row)
    return {table["code"]: table for table in tables.values()}
