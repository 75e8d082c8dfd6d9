"""The fullest tables that a screen has to hold."""

from playwright.sync_api import expect

from tests.browser.visitor import Wiretap, open_table, tell_table

LONG_NAMES = [
    "WWWWWWWWWWWWWWWWWWWW",
    "龍鳳麒麟龜龍鳳麒麟龜龍鳳麒麟龜龍鳳麒麟龜",
    "عبدالرحمن بن عبدالله",
    "Александра Иванова-К",
]


def long_names_and_hands(server, visitor):
    """Simple Jack with five people. The visitor holds nine cards, and is asked for a tenth."""
    others = "H10 D10 C10 S10 HJ", "H9 D9 C9 S9 H8"
    code = open_table(
        server,
        f"SA {others[0]} S2 {others[1]} HA H2 DA D2 CA C2 S3 SK",
        seats=6,
    )
    visitor.sit(code, "Maximiliana Wolfgang")
    guests = [server.guest(name) for name in LONG_NAMES]
    for guest in guests:
        tell_table(server, code, guest, {"type": "sit"})
    visitor.press("Start game", "Hit me")
    visitor.holds(1, "SA S2 HA")
    for turn, guest in enumerate(guests, 2):
        tell_table(server, code, guest, {"type": "move", "round": 1, "turn": turn, "move": "stand"})
    visitor.press(*["Hit me"] * 6)
    expect(visitor.page.locator('[data-seat="1"] .card')).to_have_count(9)


def four_hands_at_every_seat(server, visitor):
    """Blackjack with six seats that all split eights three times. Returns what lets the round end."""
    eights = iter(["S8", "H8", "C8", "D8"] * 8)
    opening = [*(next(eights) for _ in range(6)), "DK", *(next(eights) for _ in range(6)), "D7"]
    mine = [next(eights), next(eights), "SJ HJ CJ DJ"]
    theirs = [f"{next(eights)} {next(eights)} S2 H3 C4 HQ D6 SK C9" for _ in range(5)]
    options = {"chips": True, "decks": 8}
    code = open_table(server, " ".join(opening + mine + theirs), game="blackjack", seats=7, options=options)
    held = []

    def hold_the_end(frame):
        if held or frame["type"] == "round_ended":
            held.append(frame)
            return []
        return [frame]

    tap = Wiretap(visitor.page, down=hold_the_end)
    visitor.sit(code, "Maximiliana Wolfgang")
    visitor.press("Start game", "Add 100", "Bet 100", *["Split"] * 3, *["Hold"] * 4)
    visitor.holds(7, "DK D7")

    def end():
        tap.down = lambda frame: [frame]
        for frame in held:
            tap.send(frame)
        expect(visitor.banner).to_be_visible()

    return end
