"""Search memories for the words of a question, and for its meaning."""
