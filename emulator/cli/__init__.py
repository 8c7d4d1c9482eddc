"""The tapbank-emulator command."""
