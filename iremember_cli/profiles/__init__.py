"""What is known of each person, derived from their memories."""
