"""Who a guest is, what they may see, and what happens when they are renamed, banned or erased."""
