"""Who may pick a favourite or cheer, and for whom."""

from engine.phrases import RefusalError, phrase
from tables.protocol.refusals import removed_from_tournament
from tables.tournaments.scene import Scene


def check_support(scene: Scene | None, guest: str, finalist: str) -> None:
    if scene is None or scene.phase != "final":
        raise RefusalError("wrong_phase", phrase("The final is not being played."))
    if scene.is_removed(guest):
        raise removed_from_tournament()
    if scene.is_finalist(guest):
        raise RefusalError("finalist", phrase("You are in the final yourself."))
    if not scene.is_finalist(finalist):
        raise RefusalError("not_a_finalist", phrase("They are not in the final."))
