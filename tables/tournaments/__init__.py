"""Tournaments: heats and a final, each played at new tables. docs/tournaments.md has the rules."""
