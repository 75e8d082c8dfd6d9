"""Whatever comes down a socket gets a clear error, and the table plays on."""

import pytest

from tables.models import Guest
from tests.support.live import LOW, new_guest, new_table, play_out

FRAMES = {
    "": "bad_json",
    "hello": "bad_json",
    "[]": "bad_json",
    '{"type": "move", "round": NaN}': "bad_json",
    '{"type": "say", "text": "\\ud800"}': "bad_json",
    "[" * 3000: "too_deep",
    "{}": "unknown_type",
    '{"type": ["move"]}': "unknown_type",
    '{"type": "dance"}': "unknown_type",
    '{"type": "move"}': "bad_field",
    '{"type": "move", "round": "1", "turn": 1, "move": "hit"}': "bad_field",
    '{"type": "move", "round": true, "turn": 1, "move": "hit"}': "bad_field",
    '{"type": "move", "round": 1e400, "turn": 1, "move": "hit"}': "bad_field",
    '{"type": "remove", "guest": "\\u0000"}': "bad_field",
    '{"type": "sit", "id": 7}': "bad_field",
}


async def test_malformed_frames(site):
    ada = await site.sit(await new_table(deck=LOW), "Ada")
    await ada.do("start")
    for text in FRAMES:
        await ada.communicator.send_input({"type": "websocket.receive", "text": text})
    await ada.communicator.send_to(bytes_data=b"{}")
    await ada.ask("ping")
    assert [error["code"] for error in ada.seen("error")] == [*FRAMES.values(), "bad_json"]
    assert (await ada.ask("move", round=1, turn=1))["message"] == "move.move: field required."
    await ada.do("sit", a_field_from_the_future=1)
    assert "void" not in await play_out(ada)


@pytest.mark.parametrize("path", ["/ws/tables/NOSUCHONE", "/ws/tables/", "/ws/tables/\x00", "/elsewhere"])
async def test_an_unknown_table(site, path):
    client = await site.open_socket(path)
    assert await client.closed() == 4404
    assert client.frames[0]["code"] == "no_such_table"


async def test_a_code_in_any_case_or_spacing(site):
    code = await new_table()
    assert (await site.connect(f"{code[:3]}-{code[3:]}".lower())).table["code"] == code


@pytest.mark.parametrize(
    ("origin", "is_let_in"),
    [
        ("http://testserver", True),
        ("http://testserver:8000", False),
        ("http://testserver.example.org", False),
        ("https://example.org", False),
        ("null", False),
        ("http://[", False),
    ],
)
async def test_a_page_from_another_site_cannot_open_the_socket(site, origin, is_let_in):
    client = await site.connect(await new_table(), origin=origin)
    assert (bool(client.frames), client.close_code) == ((True, None) if is_let_in else (False, 403))


async def test_tokens(site):
    code, guest = await new_table(), await new_guest()
    by_cookie = await site.connect(code, cookie=f"other=1; simple_jack_guest={guest['token']}")
    assert by_cookie.frames[0]["you"]["id"] == guest["id"]
    stale_cookie = await site.connect(code, cookie="simple_jack_guest=stale")
    assert stale_cookie.frames[0]["you"] == {"id": None, "seat": None}
    assert await (await site.connect(code, {"id": "x", "token": guest["id"]})).closed() == 4401
    await Guest.objects.aupdate(banned=True)
    assert await (await site.connect(code, guest)).closed() == 4403
