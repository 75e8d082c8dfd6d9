"""Measures Simple Jack beside other servers. docs/performance.md gives the method."""
