"""What programs and assistants are shown of a store."""
