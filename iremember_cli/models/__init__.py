"""Model files: catalogue, download, GGUF conversion, the encoder, the ranker and the judge."""
