"""What a text says, as one pass of the encoder reads it, and the privacy gate. It knows no people."""
