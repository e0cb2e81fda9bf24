"""Export formats: each yields messages and contacts."""
