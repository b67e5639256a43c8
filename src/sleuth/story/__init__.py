"""One playthrough: the game, what the player observes, and how that is told."""
