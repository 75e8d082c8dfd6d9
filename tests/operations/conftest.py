from tests.live.conftest import clock, make_layer, open_site, site, two_sites  # noqa: F401
