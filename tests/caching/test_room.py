from unittest.mock import patch

from rankings.analyses import advice
from rankings.models import Entity
from rankings.queries.search.index import name_index
from tests.factories import make_entity


def test_a_crawl_of_entity_pages_evicts_nothing_else(
    client, admin_client, colleges, django_assert_num_queries
):
    make_entity(colleges, ratings=[4, 5])
    entities = Entity.objects.bulk_create(
        Entity(category=colleges, external_id=str(number), name="Elm") for number in range(135)
    )
    index = name_index()
    client.get("/rankings/colleges/")
    with patch.object(advice, "run_backtest", wraps=advice.run_backtest) as run_backtest:
        admin_client.get("/staff/choose/colleges/")
        for entity in entities:
            assert client.get(entity.get_absolute_url()).status_code == 200
        admin_client.get("/staff/choose/colleges/")

    assert run_backtest.call_count == 1
    assert name_index() is index
    with django_assert_num_queries(1):
        client.get("/rankings/colleges/")
