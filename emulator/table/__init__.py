"""The table in a browser: the real firmware behind emulated parts, in real time."""
