"""The encrypted file, and the only SQL."""
