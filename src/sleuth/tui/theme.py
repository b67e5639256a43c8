"""The console's colours. None of them carries meaning alone."""

from textual.theme import Theme

AMBER, BLUE, RED, GREEN, GREY = "#e5b567", "#8fc1e3", "#f08a8a", "#9ccc8c", "#9298a3"

LAMPLIGHT = Theme(
    name="lamplight",
    primary=AMBER,
    secondary=BLUE,
    accent=AMBER,
    error=RED,
    success=GREEN,
    foreground="#e4e0d6",
    background="#15171c",
    surface="#15171c",
    panel="#252932",
    variables={"frame": "#4a505c"},
)
