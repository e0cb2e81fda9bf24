"""Model files: catalogue, download, GGUF conversion, the encoder and the judge."""
