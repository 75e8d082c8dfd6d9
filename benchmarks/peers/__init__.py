"""The servers that Simple Jack is measured beside. Each only broadcasts a script."""
