import asyncio
from itertools import pairwise

import pytest

from tables.live.clock import BEAT_SECONDS, LONG_AGO, Clock


async def test_timers_fire_in_order_never_early_and_not_once_cancelled():
    clock, fired, done = Clock(), [], asyncio.Event()
    due = clock.now() + 0.03
    clock.call_at(due, lambda: fired.append(("first", clock.now() >= due)))
    cancel = clock.call_at(due, lambda: fired.append("cancelled"))
    clock.call_at(due, lambda: fired.append(("second", clock.now() >= due)))
    clock.call_at(due + BEAT_SECONDS, done.set)
    cancel()
    await done.wait()
    assert fired == [("first", True), ("second", True)]


@pytest.mark.parametrize("start", [0.0, 1234.5678, 90 * 86400.003])
@pytest.mark.parametrize(("pace", "kept"), [(0.2, 0.2), (0.7, 0.7), (0.11, 0.125)])
async def test_the_pace_is_kept_to_the_next_beat_and_does_not_drift(monkeypatch, start, pace, kept):
    clock, times, timers = Clock(), [start], []
    clock.now = lambda: times[-1]
    last = clock.counts_as(LONG_AGO, start)
    assert last == start
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda delay, *_: timers.append(delay))
        for _ in range(50):
            clock.call_at(last + pace, print)
            times.append(times[-1] + timers.pop() + 0.004)  # other tables go first
            last = clock.counts_as(last + pace, times[-1])
    assert [later - sooner for sooner, later in pairwise(times[1:])] == pytest.approx([kept] * 49, abs=1e-4)


def test_a_card_that_was_held_up_still_gets_its_whole_pause():
    assert Clock().counts_as(due=10.0, now=10.051) == 10.051
