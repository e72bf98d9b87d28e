import pytest

import resources
from genre_desktop.campaign import format as campaign_format
from genre_desktop.play import rulebook  # noqa: F401 - registers the house rules


@pytest.fixture(scope="session")
def example():
    return campaign_format.read(resources.ROOT / "examples" / "ravnvik.json")
