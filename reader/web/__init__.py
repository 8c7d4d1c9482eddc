"""The pages and the API for phones and the table view."""
