"""The server's side of the coach. The sums themselves are in engine/coach/."""
