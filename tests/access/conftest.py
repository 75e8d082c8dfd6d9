import pytest


@pytest.fixture
def closed(settings):
    """For the sites in the test's own process."""
    settings.BY_INVITATION = True
