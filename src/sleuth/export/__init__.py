"""The story graph in other formats, one module to each."""
