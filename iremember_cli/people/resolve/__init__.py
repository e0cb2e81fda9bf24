"""Working out who is who from references, senders, cards and decisions. identify.py lists the steps."""
