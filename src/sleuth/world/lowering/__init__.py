"""What the language has beyond its core, each lowered to properties, conditions and effects of the core."""
