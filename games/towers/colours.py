"""The frame's colours, and each category's."""

from door.kit import BLACK, BROWN, CYAN, GREY, LIGHT_CYAN, LIGHT_RED, RED, WHITE, YELLOW, Palette

PALETTE = Palette(CYAN, CYAN, YELLOW)
# A category's shaded colour, its lit one, and the ink that reads well on the first.
SHADES = (
    (RED, LIGHT_RED, WHITE),
    (GREY, WHITE, BLACK),
    (CYAN, LIGHT_CYAN, BLACK),
    (BROWN, YELLOW, BLACK),
)
