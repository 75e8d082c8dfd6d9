from types import SimpleNamespace

import pytest

from tests.admin.operator import logged_in, page_of
from tests.support.live import LOW, new_table


@pytest.fixture
async def boss(site):
    return await logged_in(site)


@pytest.fixture
async def live(site):
    """A table in its first round, with the Dealer's hole card down and Ada to move."""
    code = await new_table(game="blackjack", deck=LOW)
    ada = await site.sit(code, "Ada")
    await ada.do("start")
    await ada.sees("turn")
    return SimpleNamespace(code=code, ada=ada, page=await page_of(code))
