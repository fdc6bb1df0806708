"""Players whose own files hold play that the host's log lacks. They wait at the door meanwhile."""

from dataclasses import dataclass

from ..protocol.limits import GONE
from ..protocol.log import Log, holds, mark_of
from ..protocol.messages import Hello, Wish
from ..protocol.table import Table
from .sides import Copy, Here, Other, side_of


@dataclass(slots=True)
class Claim:
    story: tuple[str, int]  # the branch and the length of their log
    since: float
    heard: float
    can_choose: bool  # a person, whose release can ask them
    copy: Copy | None = None  # once handed in


class Claims:
    def __init__(self) -> None:
        self._claims: dict[str, Claim] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._claims

    def __bool__(self) -> bool:
        return bool(self._claims)

    def hear(self, key: str, hello: Hello, table: Table, log: Log | None, now: float) -> bool:
        """Returns whether this player must stay out, since coming in would lose their play."""
        claim, story = self._claims.pop(key, None), (hello.branch, hello.head)
        if _is_contained(hello, table, log) or table.has_set_aside(key, *story):
            return False
        if not claim or claim.story != story:
            claim = Claim(story, now, now, bool(hello.mark) and hello.wish is not Wish.PLAY)
        if claim.copy and _is_settled(claim.copy, table, log):
            return False
        if not (claim.copy or hello.mark) and now - claim.since > GONE:
            return False  # a program that does not hand in
        claim.heard, self._claims[key] = now, claim
        return True

    def awaits_copy(self, key: str) -> bool:
        return key in self._claims and not self._claims[key].copy

    def take(self, copy: Copy) -> None:
        self._claims[copy.key].copy = copy

    def age(self, now: float) -> None:
        if self._claims:
            self._claims = {key: c for key, c in self._claims.items() if now - c.heard < GONE}

    def others(self, here: Here) -> list[Other]:
        """The one with most play first."""
        _, table, log = here
        claims = [(c, c.copy) for c in self._claims.values() if c.copy]
        claims = [(claim, copy) for claim, copy in claims if not _is_settled(copy, table, log)]
        others = []
        for claim, copy in claims:
            branch = copy.table.branch.id
            players = [each.name for _, each in claims if copy.keeps(each)]
            side = side_of(branch, copy.name, players, copy.table, copy.log)
            how = here.against(side, holds(copy.table, copy.log, here.side.mark))
            others.append(Other(side, branch, how, copy=copy, mute=not claim.can_choose))
        return sorted(others, key=lambda other: (-other.side.mark.game, -other.side.mark.decisions))


def _is_contained(hello: Hello, table: Table, log: Log | None) -> bool:
    if hello.mark:
        return holds(table, log, hello.mark)
    # The first release sends no mark. Where its branch does not tell, it is asked for its log.
    shared = {table.branch.id: len(log.events) if log else 0, table.branch.parent: table.branch.at}
    return hello.head <= shared.get(hello.branch, 0)


def _is_settled(copy: Copy, table: Table, log: Log | None) -> bool:
    given_up = table.has_set_aside(copy.key, copy.table.branch.id, len(copy.log.events))
    return given_up or holds(table, log, mark_of(copy.table, copy.log))
