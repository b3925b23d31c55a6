"""The games: their rules, and how their positions are written."""
