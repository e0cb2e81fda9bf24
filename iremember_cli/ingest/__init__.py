"""From export files to memories. The stages are listed in pipeline.py."""
