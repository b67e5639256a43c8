"""Pictures of a story, in Graphviz's DOT language."""
