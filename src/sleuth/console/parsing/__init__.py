"""From the words typed to a choice, or to the reason that they pick none."""
