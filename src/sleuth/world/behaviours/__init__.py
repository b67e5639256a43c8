"""Behaviour trees: reading them, inferring what they need and do, and lowering them to scripts."""
