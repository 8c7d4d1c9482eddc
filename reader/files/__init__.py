"""Reading the files that people edit."""
