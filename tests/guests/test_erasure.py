import threading

from asgiref.sync import sync_to_async
from django.db import connection

from tables.guests import erasure
from tables.models import Round
from tests.support.live import LOW, new_table, play_out


async def test_two_guests_who_erase_themselves_at_once_do_not_write_each_other_back(site, monkeypatch):
    code = await new_table(deck=LOW)
    ada, bo = await site.sit(code, "Ada"), await site.sit(code, "Bo")
    await ada.do("start")
    await play_out(ada, bo)
    key, banner = (await Round.objects.aget()).pk, erasure.banner

    def erase_bo():
        erasure.erase_from_rounds(bo.id, [key])
        connection.close()

    def let_bo_in_between(*args):
        if other.ident is None:
            other.start()
            other.join(0.3)  # it ends in this time only if nothing holds it back
        return banner(*args)

    other = threading.Thread(target=erase_bo)
    monkeypatch.setattr(erasure, "banner", let_bo_in_between)
    await sync_to_async(erasure.erase_from_rounds)(ada.id, [key])
    other.join()
    names = [seat["name"] for seat in (await Round.objects.aget()).events[0]["seats"]]
    assert names == ["Someone", "Someone", "Dealer"]
