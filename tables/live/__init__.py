"""The running tables: one actor each, and one hub a process. docs/architecture.md is the map."""
