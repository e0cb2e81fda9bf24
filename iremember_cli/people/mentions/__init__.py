"""Finding, in text, the names, roles and pronouns that may refer to someone. observing.py is the way in."""
