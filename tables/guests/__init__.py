"""Who a guest is, and what happens when they are renamed, banned or erased."""
