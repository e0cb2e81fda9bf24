"""From the words of a question to what it asks: its intent, its people and its period."""
