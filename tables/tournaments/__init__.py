"""Tournaments: heats and a final, each played at new tables. docs/reference/tournaments.md has the rules."""
