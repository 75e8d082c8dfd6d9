"""One run of one server, from its start to its figures."""
