"""One person on one HTML page."""
