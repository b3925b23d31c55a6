"""Exact solvers for the big games. These are tuned for speed; the algorithms to learn from are in search/."""
