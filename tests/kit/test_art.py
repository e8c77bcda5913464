from door import kit
from door.kit import ink, plain


def test_a_stencil_spreads_its_colours_from_top_to_bottom():
    sketch = kit.Sketch(2, 4)
    sketch.stencil(0, 0, "#. #. .# .#", (kit.RED, kit.GREEN))
    assert sketch.rows() == kit.picture("r. r. .g .g")


def test_two_pixels_make_a_cell():
    assert kit.picture("RR.gR. R.RYY.") == [
        ink("█▀▄", kit.LIGHT_RED)
        + ink("▄", kit.YELLOW | kit.on(kit.GREEN))
        + ink("▀", kit.LIGHT_RED | kit.on(kit.BROWN))
        + ink(" ")
    ]


def test_what_falls_outside_a_sketch_is_left_out():
    sketch = kit.Sketch(3, 3)
    sketch.fill(-5, -5, 6, 6, kit.RED)
    sketch.fill(0, -9, 3, 2, kit.RED)
    sketch.stamp(2, 3, "rr rr")
    assert [*map(plain, sketch.rows())] == ["▀  ", "  ▄"]


def test_letters_are_centred_and_coloured_from_the_top():
    sketch = kit.Sketch(6, 8)
    sketch.letters(None, 0, "i", [kit.RED, kit.BLUE])
    rows = sketch.rows()
    assert [*map(plain, rows)] == ["  ██  "] * 3 + ["  ▀▀  "]
    assert (rows[0][5], rows[3][5]) == (kit.RED, kit.BLUE)
