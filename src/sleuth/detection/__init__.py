"""What a player can know from what it is shown: the reasoning behind fair play, hints and the detective."""
