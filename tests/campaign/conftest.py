import pytest

from tests.campaign.table import Table
from tests.web.serving import client_of


@pytest.fixture
def table():
    with client_of() as client:
        yield Table(client)
