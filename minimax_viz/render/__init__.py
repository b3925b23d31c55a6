"""How to draw a view. Every figure becomes a Scene, and every file format is written from a Scene."""
