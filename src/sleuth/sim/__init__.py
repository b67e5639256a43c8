"""One turn of a story, over a batch of states. Play is a batch of one."""
