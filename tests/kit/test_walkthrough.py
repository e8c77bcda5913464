from door import kit


def after(*keys):
    steps = kit.Walkthrough(3)
    for key in keys:
        steps.press(key)
    return steps.label, steps.closed


def test_keys_and_typed_words_step_through_it():
    assert after("enter") == after("") == after("Next") == ("Step 2 of 3", False)
    assert after("end", "b") == after("last", "back") == ("Step 2 of 3", False)
    assert after("left", "x", "esc") == ("Step 1 of 3", False)


def test_only_enter_goes_on_from_the_last_step():
    assert after("end", "right", " ") == ("Step 3 of 3", False)
    assert after("end", "enter") == ("Step 3 of 3", True)
    assert after("q")[1]


def test_a_game_can_let_go_of_it_as_it_closes():
    steps = kit.Walkthrough(2)
    assert steps.after("enter") is steps and steps.step == 1
    assert steps.after("enter") is None
