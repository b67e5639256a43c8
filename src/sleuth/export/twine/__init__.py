"""Twine stories: Twee 3 and Twine 2 HTML, for Harlowe and SugarCube."""
