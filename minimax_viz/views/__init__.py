"""What to show. A view holds finished text and neutral shapes; it knows no file format."""
