"""The coach's benchmark, at a size that measures nothing."""

import re

from benchmarks import coach


def counts(lines):
    return [int(count) for count in re.findall(r"(\d+) timed", "\n".join(lines))]


def test_positions_are_timed_with_splits_apart():
    asked = [each for each in coach.first_choices() if each.up == 10 and each.hand[0] == 10]
    splits = sum(each.hand == (10, 10) and each.rules.chips for each in asked)
    assert counts(coach.time_positions(asked)) == [len(asked), splits]


async def test_a_class_gets_its_verdicts(server, monkeypatch):
    monkeypatch.setattr(coach, "THINK_SECONDS", (0, 0))
    plain, coached, verdicts = counts(await coach.time_class(server.url, learners=2, seconds=0))
    assert min(plain, coached) >= 4
    assert verdicts == 2
