"""Smart Banking: rent levels, events and timed auctions, with no cash on the table."""
