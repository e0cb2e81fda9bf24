-- Every call of an agent hides these memories, and must not read all the others to find them.
CREATE INDEX memories_own_sensitive ON memories (id) WHERE own_sensitive;
