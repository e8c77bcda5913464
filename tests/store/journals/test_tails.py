from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from door.store.journals import tails


def line(size):
    return b'["k",0,"%b"]\n' % (b"x" * size)


def opened(tmp_path_factory):
    settings = SimpleNamespace(data_folder=tmp_path_factory.mktemp("tails"))
    return settings, tails.Tail(settings, "journal", 1)


@given(st.lists(st.one_of(st.integers(1, 900), st.none()), max_size=40), st.data())
def test_a_tail_gives_back_the_latest_lines_that_the_store_lacks(tmp_path_factory, sizes, data):
    """None is an event that is committed, with all before it."""
    settings, tail = opened(tmp_path_factory)
    journal, starts = b"", [0]
    for size in sizes:
        if size is None:
            tail.restart()
            starts.clear()
        else:
            tail.add(len(journal), line(size))
        journal += line(size or 7)
        starts.append(len(journal))
    stored = data.draw(st.sampled_from([at for at in starts if len(journal) - at <= 3000]))
    assert tails.after(settings, "journal", 1, stored) == journal[stored:]
    tail.close()


def test_nothing_is_given_beyond_half_a_line_or_a_line_too_long_to_keep(tmp_path_factory):
    settings, tail = opened(tmp_path_factory)
    first, long = line(1), line(tails.ROOM)
    tail.add(0, first)
    tail.add(len(first), long)
    tail.add(len(first + long), line(2))
    tail.add(len(first + long + line(2)), line(3)[:-2])
    assert tails.after(settings, "journal", 1, 0) == first
    assert tails.after(settings, "journal", 1, len(first + long)) == line(2)
    tail.close()
