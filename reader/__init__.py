"""The Tapbank firmware. Private: use the commands, the file formats and the web API."""
