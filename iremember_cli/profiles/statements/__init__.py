"""What single memories state: facts, traits, promises and their outcomes."""
