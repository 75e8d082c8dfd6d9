"""Makes the screenshots in docs/images from a real server. Run it as `python -m scripts.screenshots`."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor, open_table
from tests.support.servers import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 2, "has_touch": True}

Visit = Callable[..., Visitor]


def save(visitor: Visitor, name: str) -> None:
    expect(visitor.page.locator(".bubble")).to_have_count(0)
    visitor.page.mouse.move(0, 0)
    visitor.page.screenshot(path=IMAGES / f"{name}.png")


def play_until(players: list[Visitor], wanted: Callable[[], bool]) -> None:
    """Plays shuffled rounds, in which everyone stands, until `wanted` holds at the first player's turn."""
    first = players[0]
    while True:
        for player in players:
            ready = player.page.get_by_role(
                "button", name=re.compile("^(Start game|Play again|Bet|No ins|Hold|Stand)"), disabled=False
            )
            if not ready.count():
                continue
            if (
                player is first
                and first.page.locator('[data-side="near"][data-asked] .card').count()
                and wanted()
            ):
                return
            if player is first or not player.banner.is_visible():
                ready.first.dispatch_event("click")
        first.page.wait_for_timeout(50)


def simple_jack(server: Server, visit: Visit) -> None:
    code = open_table(server, seats=5, listed=True, turn_seconds=30)
    ada, bo = visit(**DESKTOP).sit(code, "Ada"), visit(**DESKTOP).sit(code, "Bo")
    for player, words in [(bo, "One more before lunch?"), (ada, "Go on, then")]:
        player.page.get_by_label("Message").fill(words)
        player.press("Send")
    rounds = ada.page.locator("#commentary .heading")
    total = ada.page.locator('[data-side="near"] .total')
    play_until([ada, bo], lambda: rounds.count() > 2 and 12 < int(total.inner_text()) < 17)
    save(ada, "table")


def blackjack(server: Server, visit: Visit) -> None:
    code = open_table(
        server, game="blackjack", seats=6, listed=True, turn_seconds=30, options={"chips": True, "decks": 2}
    )
    ada = visit(**PHONE, color_scheme="dark").sit(code, "Ada")
    play_until(
        [ada], lambda: ada.page.locator(".drinks:visible").count() > 0 and ada.button("Double").is_visible()
    )
    expect(ada.button("Double")).to_be_enabled()
    save(ada, "phone")


def lobby(server: Server, visit: Visit) -> None:
    stranger = visit(**DESKTOP).go()
    expect(stranger.page.locator("#tables li")).to_have_count(2)
    save(stranger, "lobby")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    expect.set_options(timeout=20_000)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(home).start()
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

            def visit(**options: object) -> Visitor:
                return Visitor(browser.new_context(reduced_motion="reduce", **options), server.url)

            for scene in (simple_jack, blackjack, lobby):
                scene(server, visit)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
