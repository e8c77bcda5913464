import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import bindparam, create_engine, func, select

from door.store.db import compiled
from door.store.db.schema import facts

NAMES = st.lists(st.sampled_from(["a", "b", "c", "it's", "?", "nul\0"]), max_size=4)
_name = facts.c.name
WITH_LISTS = (
    select(_name)
    .where(_name.in_(bindparam("one", expanding=True)) | _name.in_(("c", "d")))
    .where(_name != bindparam("but"), _name.not_in(bindparam("none_of", expanding=True)))
    .order_by(_name)
)


@pytest.fixture(scope="module")
def db():
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        facts.create(connection)
        connection.execute(facts.insert(), [{"name": n, "value": ""} for n in [*"abcd?", "it's"]])
        yield connection
    engine.dispose()


def test_a_compiled_row_gives_its_columns_by_name_as_sqlalchemy_does(db):
    query = select(facts, func.length(_name).label("count")).order_by(_name)
    for _ in range(compiled.OFTEN):
        row = compiled.execute(db, query, {}).fetchall()[0]
    assert row._asdict() == db.execute(query).first()._asdict()
    assert (row.name, row.value, row.count) == row == ("?", "", 1)


@given(NAMES, NAMES, st.sampled_from("abc"))
def test_a_compiled_statement_with_lists_gives_what_sqlalchemy_gives(db, one, none_of, but):
    values = {"one": one, "none_of": none_of, "but": but}
    for _ in range(compiled.OFTEN):
        rows = compiled.execute(db, WITH_LISTS, values).fetchall()
    assert rows == db.execute(WITH_LISTS, values).fetchall()
