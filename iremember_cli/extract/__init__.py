"""What a sentence says: names, tone, promises, facts, and whether it may be stored."""
