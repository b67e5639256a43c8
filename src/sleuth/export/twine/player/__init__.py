"""Our own player. `player.js` is the screen, and `passages.js` or `packed.js` gives it the story."""

from importlib.resources import files


def player_file(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")
