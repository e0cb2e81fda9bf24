"""Questions whose answer is one value: a day, a birthday or a count."""
