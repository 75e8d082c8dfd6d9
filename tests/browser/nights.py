"""A tournament, and people in it whose browsers play by themselves."""

from playwright.sync_api import expect

from tests.support.servers import bearer

# Presses the first of these buttons that can be pressed, as a quick thumb would.
PLAY = """([labels, bet]) => {
  clearInterval(window.playing);
  window.playing = setInterval(() => {
    const amount = document.querySelector("#betting:not([hidden]) #amount");
    if (amount && bet) amount.value = Math.min(bet, amount.max);
    const ready = [...document.querySelectorAll("#actions button:not([aria-disabled])")];
    labels.map((label) => ready.find((each) => each.textContent.startsWith(label))).find(Boolean)?.click();
  }, 30);
}"""
CAREFUL = ["Bet", "No insurance", "Stand", "Hold"]
RECKLESS = ["Bet", "No insurance", "Hit"]


class Night:
    def __init__(self, server, host=None, code=None, **settings):
        self.server, self.host = server, host or server.guest("Host")
        usual = {"game": "simple-jack", "pace_ms": 0, "turn_seconds": 300, "break_seconds": 600}
        if not code:
            made = server.http.post("/api/tournaments", json=usual | settings, headers=bearer(self.host))
            assert made.status_code == 201, made.text
        self.code = code or made.json()["code"]
        self.path = f"/n/{self.code}"

    def call(self, route, guest=None, method="POST", **body):
        url = f"/api/tournaments/{self.code}{route}"
        reply = self.server.http.request(method, url, json=body or {}, headers=bearer(guest or self.host))
        assert reply.is_success, reply.text

    def read(self):
        return self.server.http.get(f"/api/tournaments/{self.code}").json()

    def enter(self, visitor, name):
        visitor.go(self.path).page.get_by_label("Your name").fill(name)
        visitor.page.locator("#arrival").get_by_role("button", name="Enter").click()
        expect(visitor.page.locator("#arrival")).to_be_hidden()
        return visitor


def play(*visitors, buttons=CAREFUL, bet=0):
    for visitor in visitors:
        visitor.page.evaluate(PLAY, [buttons, bet])


def stop(*visitors):
    play(*visitors, buttons=[])
