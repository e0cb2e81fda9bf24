"""The parts of memories that are somebody else's words."""

# A JSON list of [start, stop], for a query that calls the memories `m`.
OF_MEMORY = "(SELECT json_group_array(json_array(start, stop)) FROM quotations WHERE memory_id = m.id)"
