"""The sockets' side: each process passes its viewers' commands on, and fans events out to them."""
