"""Websocket frames that never become a message, or that the consumer's limits would see too late."""

import contextlib

import pytest
from websockets.frames import Frame, Opcode

from tests.site.server.bare_http import BareHttp, get
from tests.site.server.census import wait_until_all_is_freed
from tests.support.bare import BareSocket, text_frame

PING = '{"type":"ping","id":"still here"}'
UPGRADE = (
    b"Upgrade: websocket",
    b"Connection: Upgrade",
    b"Sec-WebSocket-Key: c2ltcGxlLWphY2stdGVzdA==",
    b"Sec-WebSocket-Version: 13",
)


def frame(opcode, payload=b"", fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def in_fragments(count):
    return text_frame(PING, fin=False) + frame(Opcode.CONT, fin=False) * (count - 2) + frame(Opcode.CONT)


@pytest.fixture
def client(server):
    with BareSocket(server, None) as connected:
        connected.until("lobby")
        yield connected


FLOODS = {
    "empty fragments": in_fragments(1000),
    "messages in many fragments": in_fragments(50) * 10,
    "pings": frame(Opcode.PING) * 1000,
    "pongs": frame(Opcode.PONG) * 1000,
    "pongs inside a message": text_frame(PING, fin=False) + frame(Opcode.PONG) * 1000 + frame(Opcode.CONT),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_ends_the_connection(client, flood):
    client.write(FLOODS[flood] + text_frame('{"type":"ping","id":"after"}'))
    with pytest.raises(ConnectionError):  # noqa: PT012
        while client.until("pong")["id"] != "after":
            pass


def test_a_message_has_an_end_however_slowly_its_fragments_come(start_daphne):
    with BareSocket(start_daphne(ping_interval=0), None) as client:
        client.write(text_frame(PING, fin=False) + frame(Opcode.CONT, fin=False) * 60)
        client.until(Opcode.PING)  # a check has passed, and the count of extra frames begins again
        client.write(frame(Opcode.CONT, fin=False) * 60 + frame(Opcode.CONT))
        with pytest.raises(ConnectionError):
            client.until("pong")


def test_ordinary_fragments_pings_and_pongs_pass(client):
    client.write(in_fragments(4) * 150 + in_fragments(40) + frame(Opcode.PONG, b"x") + frame(Opcode.PING))
    kinds = [client.frame()["type"] for _ in range(152)]
    assert (kinds.count("pong"), kinds.count(Opcode.PONG)) == (151, 1)


@pytest.mark.parametrize(
    "start",
    [
        text_frame("x" * 2_000_000)[:5000],
        text_frame("x" * 3000, fin=False) + frame(Opcode.CONT, b"x" * 3000)[:2000],
    ],
    ids=["one frame", "fragments"],
)
def test_a_large_message_is_refused_before_it_has_arrived(client, start):
    client.write(start)
    assert client.until("error")["code"] == "too_large"


def test_a_handshake_cannot_carry_frames_as_its_body(server):
    with BareHttp(
        server, get("/ws/lobby", *UPGRADE, b"Content-Length: 6000") + text_frame("") * 1000
    ) as client:
        assert client.answer() == (400, "A websocket's handshake cannot have a body.\n")


@pytest.mark.every_python
def test_a_socket_s_frames_follow_the_responses_that_came_before_it_on_the_connection(start_daphne):
    with BareHttp(start_daphne(), get("/stream/4") + get("/ws/lobby", *UPGRADE)) as client:
        seen = b""
        while b'"type":"lobby"' not in seen:
            seen += (more := client.socket.recv(4096))
            assert more
        assert seen.index(b"\r\n0\r\n\r\nHTTP/1.1 101") > 200_000


def test_a_client_that_says_goodbye_but_never_reads_the_rest_is_let_go(start_daphne):
    server = start_daphne(env={"SIMPLE_JACK_MAX_UNSENT_BYTES": 10**9}, ping_interval=0, ping_timeout=2)
    guest = server.guest()
    code = server.table(guest)
    with BareSocket(server, code, guest) as speaker, BareSocket(server, code) as client:
        for number in range(30):
            speaker.write(text_frame(f'{{"type":"say","id":"{number}","text":"{"🂡" * 200}"}}'))
            speaker.until("ack")
        client.write(text_frame('{"type":"sync"}') * 600)  # 17 MB, far more than the kernel takes
        for _ in range(20):  # by then the server has read all of those
            speaker.write(text_frame(PING))
            speaker.until("pong")
        with contextlib.suppress(ConnectionError):
            client.write(frame(Opcode.CLOSE))
        speaker.socket.close()
        wait_until_all_is_freed(server)
