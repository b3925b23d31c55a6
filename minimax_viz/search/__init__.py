"""The algorithms, one to a file, and the recorder that watches them work."""
