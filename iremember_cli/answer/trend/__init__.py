"""Whether a relationship warmed or cooled."""
