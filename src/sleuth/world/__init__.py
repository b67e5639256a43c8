"""From a YAML file to a checked world, or to a list of its problems."""
