"""The tapbank command."""
