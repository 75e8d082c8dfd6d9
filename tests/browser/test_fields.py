"""iOS zooms in on a field whose text is under 16 px, and does not zoom out again."""

from tests.admin.operator import PASSWORD, make_admin
from tests.browser.test_everyone import tour
from tests.browser.visitor import open_table

# Hidden ones count too, so this reaches the fields of dialogs that nobody has opened.
SMALL_FIELDS = """[...document.querySelectorAll("input, select, textarea")]
  .filter(field => !["checkbox", "radio", "range", "hidden", "submit"].includes(field.type))
  .filter(field => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map(field => field.cloneNode().outerHTML)"""
UPRIGHT, ON_ITS_SIDE = {"width": 390, "height": 844}, {"width": 844, "height": 390}


def check_fields(page):
    for screen in (ON_ITS_SIDE, UPRIGHT):
        page.set_viewport_size(screen)
        assert page.evaluate(SMALL_FIELDS) == [], page.url


def test_no_field_makes_a_phone_zoom(visit):
    ada = visit(viewport=UPRIGHT, has_touch=True)
    tour(ada, lambda: check_fields(ada.page))


def test_no_field_of_the_admin_makes_a_phone_zoom(server, visit):
    make_admin(server, "on-a-phone")
    open_table(server)
    operator = visit(viewport=UPRIGHT, has_touch=True).go("/admin/tables/table/")
    page = operator.page
    check_fields(page)
    page.get_by_label("Username").fill("on-a-phone")
    page.get_by_label("Password").first.fill(PASSWORD)
    operator.press("Log in")
    page.locator("#result_list tbody a").first.wait_for()
    check_fields(page)
    page.locator("#result_list tbody a").first.click()
    page.get_by_role("link", name="Arrange a deck").wait_for()
    check_fields(page)
    page.get_by_role("link", name="Arrange a deck").click()
    page.get_by_label("Cards").wait_for()
    check_fields(page)
