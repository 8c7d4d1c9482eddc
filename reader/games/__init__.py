"""Pure rules: what all editions share, then a folder for each edition."""
