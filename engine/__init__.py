"""The rules of the games. A round is a pure function of its inputs: no I/O, clock or global randomness."""
