"""Forgetting: what goes (scope.py, person.py), and making it go for good (erase.py)."""
