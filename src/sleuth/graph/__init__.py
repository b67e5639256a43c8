"""Every playthrough of a story at once: expansion, and the figures of the graph."""
