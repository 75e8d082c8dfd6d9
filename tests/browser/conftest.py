import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.support.programs import need

PATIENCE_MS = 20_000
# Waiting out the double-tap guard at every press would double these tests' time. A test that installs
# Playwright's clock gets the guard at its real length.
SHORT_GUARD = "{ const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, ms === 450 ? 0 : ms) }"
FLAGS = ["--disable-gpu", "--host-resolver-rules=MAP cards.test 127.0.0.1", "--no-proxy-server"]


# No wider than a module: while Playwright runs, so does an event loop, which other tests cannot share.
@pytest.fixture(scope="module")
def browser():
    chromium = need("chromium", "install Chromium (apt install chromium, brew install chromium)")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser, server):
    """Makes visitors, each with a browser profile of their own. None may leave an error in the console."""
    visitors = []

    def visit(url=server.url, **options):
        context = browser.new_context(**{"reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(SHORT_GUARD)
        visitors.append(Visitor(context, url))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    for visitor in visitors:
        visitor.check_console()
