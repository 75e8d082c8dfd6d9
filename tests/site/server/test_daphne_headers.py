"""Cookies and headers with a byte that Daphne's guard against smuggling refuses."""

import pytest

from tests.site.server.bare_http import BareHttp, get
from tests.support.bare import BareSocket, text_frame


def as_guest(server):
    """A new guest's cookie, as a browser would send it."""
    response = server.http.post("/api/guests", json={"name": "Ada"})
    server.http.cookies.clear()
    return response.headers["set-cookie"].partition(";")[0]


def ask(server, headers):
    lines = [f"{name}: {value}".encode() for name, value in headers.items()]
    with BareHttp(server, get("/api/guests/me", *lines)) as client:
        return client.answer()


@pytest.mark.parametrize(
    "headers",
    [
        {"Cookie": "user=Åsa; {ours}"},
        {"Cookie": "{ours}; Åsa; х=1; sessionid2=م; theme=mörk"},
        {"Cookie": "{ours}", "X-Forwarded-User": "Åsa", "Remote-Name": "Wąs", "User-Agent": "Åsa's phone"},
        {"Cookie": "{ours}", "Authorization": 'Digest username="Åsa"'},
        {"Cookie": "{ours}", "Daphne-Root-Path": "/é", "Sec-WebSocket-Protocol": "é"},
    ],
)
def test_what_is_not_ours_is_dropped_and_the_guest_is_still_known(server, headers):
    ours = as_guest(server)
    headers = {name: value.format(ours=ours) for name, value in headers.items()}
    status, body = ask(server, headers)
    assert status == 200
    assert "Ada" in body
    with BareSocket(server, server.table(server.guest("Bo")), **headers) as client:
        client.until("snapshot")
        client.write(text_frame('{"type": "say", "id": "1", "text": "hello"}'))
        assert client.until("said")["line"]["name"] == "Ada"


def test_nothing_can_be_smuggled_behind_the_byte(server):
    ours = as_guest(server)
    assert ask(server, {"X-Name": f"ÅCookie: {ours}"})[0] == 401
    assert ask(server, {"Cookie": f"user=Å{ours}"})[0] == 401


def test_what_cannot_be_dropped_is_named_in_the_answer_and_once_in_the_log(start_server):
    server = start_server()
    for name, value, culprit in (
        ("Cookie", "a=1; simple_jack_guest=Åsa", "the cookie 'simple_jack_guest'"),
        ("Cookie", "sessionid=Åsa", "the cookie 'sessionid'"),
        ("Cookie", "csrftoken=Åsa", "the cookie 'csrftoken'"),
        ("Cookie", "simple_jack_language=Åsa", "the cookie 'simple_jack_language'"),
        ("Cookie", "other=Åsa\x0b", "the cookie 'other'"),
        ("Origin", "https://Åsa.example", "the header 'Origin'"),
        ("X-Forwarded-For", "Åsa", "the header 'X-Forwarded-For'"),
        ("X-Name", "Åsa\x1c", "the header 'X-Name'"),
    ):
        status, body = ask(server, {name: value})
        assert status == 400
        assert culprit in body
        with BareSocket(server, None, **{name: value}) as client:
            assert client.status == 400
        assert server.log.count(culprit) == 1
    assert "Åsa" not in server.log
