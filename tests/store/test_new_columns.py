"""A later version can add a column without touching the actor or its SQL."""

import uuid

import pytest
from django.db import models

from tables.models import Play, Round
from tables.store import commit
from tests.support.live import LOW, new_table, play_out
from tests.support.schema import new_column

KEY = uuid.UUID(int=7)
COLUMNS = {
    "a number": (lambda: models.IntegerField(default=7), 7),
    "made by a function": (lambda: models.JSONField(default=list), []),
    "of another kind": (lambda: models.UUIDField(default=KEY), KEY),
    "filled by the database": (lambda: models.IntegerField(db_default=7), 7),
    "under another name": (lambda: models.IntegerField(default=7, db_column="other"), 7),
}


@pytest.fixture(params=COLUMNS)
def default(request, transactional_db):
    make, value = COLUMNS[request.param]
    with new_column(Round, make()), new_column(Play, make()):
        yield value


async def test_a_round_is_played_and_the_column_holds_its_default(default, site):
    ada = await site.sit(await new_table(deck=LOW), "Ada")
    await ada.do("start")
    assert "void" not in await play_out(ada)
    assert [(await model.objects.aget()).later for model in (Round, Play)] == [default] * 2


async def test_only_the_writes_of_every_round_skip_the_orm(site, monkeypatch):
    through_the_orm, use_orm = [], commit._use_orm
    monkeypatch.setattr(commit, "_use_orm", lambda write: through_the_orm.append(write) or use_orm(write))
    ada = await site.sit(await new_table(deck=LOW), "Ada")
    await ada.settle()
    through_the_orm.clear()
    await ada.do("contribute", commitment=ada.table["commitment"], value="a" * 64)
    await ada.do("start")
    await play_out(ada)
    assert through_the_orm == []
    await ada.do("say", text="hello")
    assert len(through_the_orm) == 1
