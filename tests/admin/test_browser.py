from playwright.sync_api import expect

from tests.admin.operator import PASSWORD, make_admin


def test_an_operator_teaches_a_hand_from_a_phone(server, visit):
    make_admin(server, "teacher")
    page = visit(viewport={"width": 390, "height": 844}).go("/admin/tables/table/add/").page
    page.get_by_label("Username").fill("teacher")
    page.get_by_label("Password", exact=False).first.fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_label("Code").fill("lesson")
    page.get_by_label("Game:").select_option("Blackjack")
    page.get_by_label("Seats").fill("2")
    page.get_by_label("Pace").fill("0")
    page.get_by_label("Deal automatically").check()
    page.get_by_label("Listed").uncheck()
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Arrange a deck").click()
    page.get_by_label("Cards").fill("K♠ 5♥ 6♠ 9♦ 2♣ 3♣")
    page.get_by_role("button", name="Arrange a deck").click()
    expect(page.get_by_text("The next round is arranged.")).to_be_visible()

    pupil = visit().sit("LESSON", "Ada")
    expect(page.frame_locator("iframe").locator(".seat", has_text="Ada")).to_contain_text("16")
    page.get_by_role("button", name="Pause").click()
    expect(pupil.page.get_by_text("Paused by the operator").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("link", name="Void the round").click()
    page.get_by_role("button", name="Void the round").click()
    expect(pupil.banner).to_contain_text("the operator voided the round")
    page.get_by_role("link", name="Its rounds").click()
    expect(page.get_by_role("img", name="Spades-King")).to_be_visible()
