import pytest
from sqlalchemy import make_url

from tests.faults.site import Site


async def server_log(folder, url):
    async with Site(folder, url.render_as_string(hide_password=False)) as site:
        await site.start_server()
        return site.logs()


@pytest.mark.parametrize("database_kind", ["sqlite"])
async def test_the_server_names_its_database_file(tmp_path, database_url):
    url = make_url(database_url)
    assert url.database in await server_log(tmp_path, url)


@pytest.mark.parametrize("database_kind", ["postgresql"])
async def test_the_server_names_its_database_without_any_password(tmp_path, database_url):
    url = make_url(database_url)
    password = url.password or "hunter2"  # a server that asks for none takes any
    url = url.set(password=password).update_query_dict({"password": password})  # libpq takes both
    log = await server_log(tmp_path, url)
    assert url.database in log
    assert password not in log
