"""Scorers for the accuracy figures in the docs. Each drives the real command on a throwaway store."""
