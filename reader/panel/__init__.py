"""What a tap or a key means now, and what the display shows. No I/O and no clock."""
