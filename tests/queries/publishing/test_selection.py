import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.models import Category, Standing
from rankings.queries.catalogue.filters import Filters
from rankings.queries.publishing.editions import editions_of
from rankings.queries.publishing.rows import rows_at
from rankings.queries.publishing.selection import select
from rankings.services.bulk import insert_numbers, update_statistics
from rankings.services.catalogue.categories import create_category
from rankings.services.publishing.live import refresh_live
from tests.factories import make_entity


def test_rows_in_either_order_have_overall_and_local_ranks(colleges, django_assert_num_queries):
    for name, rating, region in zip("ABCDE", [5, 4, 4, 4, 1], "SNSNN", strict=True):
        make_entity(colleges, name, ratings=[rating], region=region)
    refresh_live(colleges)
    edition = editions_of(Category.objects.get()).live

    def listed(filters, part=slice(None), **order):
        rows = select(edition, filters, **order).rows(part)
        return [(row.entity.name, row.overall_rank, row.local_rank) for row in rows]

    north, own = Filters(region="N"), np.array([5, 3, 3, 2, 1])
    assert listed(north) == [("B", 2, 1), ("D", 2, 1), ("E", 5, 3)]
    with django_assert_num_queries(1):
        assert listed(north, slice(1, 2)) == [("D", 2, 1)]
    assert listed(north, ranks=own) == [("E", 1, 1), ("D", 2, 2), ("B", 3, 3)]
    assert listed(Filters(), slice(2, 9), ranks=own) == [
        ("B", 3, None),
        ("C", 3, None),
        ("A", 5, None),
    ]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite plans without statistics.")
def test_a_page_of_an_edition_that_is_newer_than_the_statistics_reads_only_its_rows(colleges):
    def store(edition):
        blank = {field.attname: 1 for field in Standing._meta.concrete_fields if not field.null}
        blank |= {"edition_id": edition.pk}
        columns = {name: [value] * 5000 for name, value in blank.items()}
        insert_numbers(Standing, columns | {"position": range(1, 5001)})

    store(colleges.editions.get())
    update_statistics("rankings_standing")
    store(new := create_category("schools").editions.get())

    with CaptureQueriesContext(connection) as queries:
        assert len(rows_at([new], range(51, 101))) == 50
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN ANALYZE {queries[-1]['sql']}")
        assert "Rows Removed by Filter: 4950" not in str(cursor.fetchall())
