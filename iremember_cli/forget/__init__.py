"""Forgetting: what goes (scope.py, person.py, traces.py), and making it go for good (erase.py)."""
