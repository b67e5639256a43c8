"""What is wrong with a story, and what can be proved of it: `verify`, `playtest`, `diff` and saved graphs."""
