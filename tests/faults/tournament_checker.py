"""Compares each tournament, as stored and as shown, with what its rounds add up to."""

import math
from collections import Counter

from tests.faults.checker import Breach
from tests.faults.scorer import Reckoning


def check_tournaments(tournaments, tables, nights):
    breaches = []
    for night in nights:
        tournament = tournaments[night.code]
        worked_out = Reckoning(tournament, tables)
        found = {"hanging": list(hanging(tournament, tables))}
        if not found["hanging"]:
            found = {each.__name__: each(tournament, worked_out, night) for each in TOURNAMENT_CHECKS}
        breaches += [Breach(name, night.code, what) for name in found for what in dict.fromkeys(found[name])]
    return breaches


def hanging(tournament, tables):
    """Every stage was seated, played out and scored."""
    stages = tournament["heats"] + 1
    reached = tournament["state"], tournament["seated"], tournament["scored"]
    if reached != ("finished", stages, stages):
        yield "it is {}, with {} stages seated and {} scored".format(*reached)
    if (seated := {part["stage"] for part in tournament["parts"]}) != set(range(1, stages + 1)):
        yield f"it has tables for stages {sorted(seated)}"
    for part in tournament["parts"]:
        if not (part["done"] and tables[part["code"]]["closed"]):
            yield f"table {part['code']} of stage {part['stage']} never closed"
    if strays := set(tournament["tables"]) - {part["code"] for part in tournament["parts"]}:
        yield f"tables {sorted(strays)} are in no stage"


def entries(tournament, worked_out, night):
    """Every acknowledged entry is stored once, in its order, and no other is."""
    if worked_out.entrants != list(night.entries):
        yield f"{list(night.entries)} entered, but {worked_out.entrants} are stored"


def seating(tournament, worked_out, night):
    """Each stage seats whom it should, once, at as few and as even tables as can be, by standing."""
    room, seen = tournament["seats"] - 1, set()
    for stage, sheets in worked_out.stages.items():
        seated = [guest for guest, _, _ in worked_out.seats(stage)]
        if twice := [guest for guest, count in Counter(seated).items() if count > 1]:
            yield f"stage {stage} seats {twice} more than once"
        seen.update(seated)
        due = seen | {guest for guest, latest in night.entries.items() if latest <= stage}
        due -= worked_out.resting_after(stage - 1)
        wanted = [guest for guest in worked_out.standings_after(stage - 1) if guest in due]
        if stage == worked_out.final:
            wanted = wanted[:room]
        if (sorted(seated) != sorted(wanted)) if stage == 1 else (seated != wanted):  # the first is by lot
            yield f"stage {stage} seats {seated}, not {wanted}"
        sizes = [len(sheet.people) for sheet in sheets]
        if len(sizes) != math.ceil(len(wanted) / room) or max(sizes) - min(sizes) > 1:
            yield f"stage {stage} has tables of {sizes}"


def lengths(tournament, worked_out, night):
    """Each table stopped at the first round after which the rules let it. Void rounds do not count."""
    for stage, sheets in worked_out.stages.items():
        for sheet in sheets:
            rules = tournament["rounds"], stage == worked_out.final
            ends = [played for played in range(len(sheet.running)) if sheet.is_over_after(played, *rules)]
            if ends != [len(sheet.running) - 1]:
                yield f"table {sheet.code} counted {len(sheet.running) - 1} rounds, and was over after {ends}"


def stage_scores(tournament, worked_out, night):
    """What each table handed to its tournament is the sum of its rounds."""
    sheets = {sheet.code: sheet for stage in worked_out.stages.values() for sheet in stage}
    for part in tournament["parts"]:
        sheet = sheets[part["code"]]
        kept = [
            (each["guest"], each["score"], each["asked"] and not each["moved"]) for each in part["scores"]
        ]
        due = [(sheet.people.get(seat), score, seat in sheet.away) for seat, score in sheet.scores.items()]
        if (part["counted"], kept) != (len(sheet.running) - 1, due):
            yield f"table {sheet.code} is stored with {kept} after {part['counted']} rounds, not {due}"


def standings(tournament, worked_out, night):
    """Every heat is in each entrant's points and score once. Places and the champion follow."""
    order, champion = worked_out.places()
    resting = worked_out.resting_after(worked_out.final)
    for row in tournament["entrants"]:
        guest = row["guest_id"]
        kept = row["points"], row["score"], row["place"], bool(row["resting"])
        due = *worked_out.totals[-1][guest], order.index(guest) + 1, guest in resting
        if kept != due:
            yield f"{guest} is stored with points, score, place and resting of {kept}, not {due}"
        if night.entries.get(guest) == 1 and len(row["places"]) != tournament["heats"]:
            yield f"{guest} was placed after {len(row['places'])} heats"
    if tournament["champion_id"] != champion:
        yield f"the champion is {tournament['champion_id']}, not {champion}"


def told(tournament, worked_out, night):
    """No phone was shown a stage that was taken back, a table not its own, or a point too many or too few."""
    order, champion = worked_out.places()
    own = {(guest, sheet.code) for stage in worked_out.stages for guest, sheet, _ in worked_out.seats(stage)}
    for journal in night.journals:
        reached = (0, 0)
        for _, frame in journal.frames:
            if frame["type"] == "closed":
                reached = (0, 0)  # another process's reading may be a moment older
            elif frame["type"] == "you" and (table := frame["you"]["table"]):
                if (journal.guest, table) not in own:
                    yield f"{journal.guest} was sent to table {table}"
            elif frame["type"] == "tournament":
                view = frame["tournament"]
                scored = view["stage"] - (view["phase"] in ("heat", "final"))
                if (view["stage"], scored) < reached:
                    yield f"stage {view['stage']}'s {view['phase']} was shown after {reached}"
                reached = view["stage"], scored
                totals = worked_out.totals[min(scored, tournament["heats"])]
                for each in view["leaders"]:
                    if (each["points"], each["score"]) != totals.get(each["id"]):
                        yield f"after {scored} stages, {each} was shown, and not {totals.get(each['id'])}"
                podium = [each["id"] for each in view["leaders"]]
                if view["state"] == "finished" and (podium, view["champion"]) != (order[:10], champion):
                    yield f"it was shown to end with {podium}, and {view['champion']} as the champion"


TOURNAMENT_CHECKS = (entries, seating, lengths, stage_scores, standings, told)
