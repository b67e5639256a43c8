"""The Textual console."""

import os

# Textual reads this on import. At its usual 60 frames a second, waiting for one is a third of a turn.
os.environ.setdefault("TEXTUAL_FPS", "240")
