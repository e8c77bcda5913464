from sqlalchemy import make_url

from tests.faults.site import Site


async def test_the_server_names_its_database_without_any_password(tmp_path, database_url):
    url = make_url(database_url)
    if url.password:  # libpq also takes it in the query
        url = url.update_query_dict({"password": url.password})
    async with Site(tmp_path, url.render_as_string(hide_password=False)) as site:
        await site.start_server()
        assert url.database in site.logs()
        assert not url.password or url.password not in site.logs()
