"""Which language the server answers in, and what a cache may do with the answer."""

import html
import re

import httpx
import pytest

from engine.phrases import counted, spell


def get(server, path="/", asks="en", picked=None):
    cookie = {"Cookie": f"simple_jack_language={picked}"} if picked else {}
    return server.http.get(path, headers={"Accept-Language": asks} | cookie)


def language_of(response):
    return re.search(r'<html lang="(.*?)"', response.text)[1].lower()


@pytest.mark.parametrize(
    ("asks", "gets"),
    [
        *[(each, "pt-br") for each in ("pt", "pt-PT", "pt-BR")],
        *[(each, "zh-hans") for each in ("zh", "zh-CN", "zh-SG", "zh-Hans-CN", "zh-TW")],
        ("de-AT", "de"),
        ("es-419", "es"),
        ("fr-CA", "fr"),
        ("nl, de;q=0.8, en;q=0.5", "de"),
        ("en-GB, de;q=0.9", "en"),
        ("ja", "en"),
        ("*", "en"),
    ],
)
def test_the_browsers_language_is_the_default(server, asks, gets):
    assert language_of(get(server, asks=asks)) == gets


def test_a_pick_outranks_the_browser_until_it_is_taken_back(server):
    with httpx.Client(base_url=server.url, headers={"Accept-Language": "fr"}, trust_env=False) as browser:
        assert "Max-Age=31536000" in browser.post("/language", data={"language": "de"}).headers["Set-Cookie"]
        assert language_of(browser.get("/")) == "de"
        assert browser.post("/language", data={"language": "../tlh"}).status_code == 400
        elsewhere = {"Origin": "http://other.test"}
        assert browser.post("/language", data={"language": "es"}, headers=elsewhere).status_code == 403
        assert language_of(browser.get("/")) == "de"
        browser.post("/language", data={"language": ""})
        assert language_of(browser.get("/")) == "fr"


@pytest.mark.parametrize(
    "path", ["/", "/practice", "/me", "/nothing", "/t/NOSUCHONE", "/manifest.webmanifest"]
)
def test_a_page_names_all_that_its_language_depends_on(server, path):
    german = get(server, path, picked="de")
    assert german.text != get(server, path).text
    assert {"Accept-Language", "Cookie"} <= set(german.headers["Vary"].split(", "))
    assert ('class="language' in german.text) == ("manifest" not in path)


def test_a_catalogue_may_be_kept_only_at_the_address_that_names_it(server):
    address = html.unescape(re.search(r'"(/catalogue\.js.*?)"', get(server, asks="de").text)[1])
    kept = get(server, address, asks="fr", picked="zh-hans")
    assert ("Verdoppeln" in kept.text, "immutable" in kept.headers["Cache-Control"]) == (True, True)
    for other in ("/catalogue.js", f"{address}0", address.replace("=de", "=tlh")):
        passing = get(server, other, asks="de")
        assert ("Verdoppeln" in passing.text, passing.headers["Cache-Control"]) == (True, "no-store")


def test_the_admin_stays_in_english(server):
    assert language_of(get(server, "/admin/login/", asks="de")) == "en"
    server.http.cookies.clear()


def test_a_counted_phrase_is_english_to_a_client_that_knows_no_plurals():
    one, two = (counted("%(most)s table", "%(most)s tables", most=most) for most in (1, 2))
    assert (spell(one), spell(two), two["singular"]) == ("1 table", "2 tables", "%(most)s table")
