"""How processes reach each other, and how each knows that it may run tables."""
