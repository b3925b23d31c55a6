"""The record that a search leaves, and all that can be read from it."""
