"""The lesson: a small, editable matrix, and the story that Python computes over it for a browser to draw."""
