"""Answers to the author's questions, each too long for a pane."""
