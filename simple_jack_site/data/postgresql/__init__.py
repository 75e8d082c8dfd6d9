"""PostgreSQL with nothing kept in a session, since a pooler may give each transaction another one."""
