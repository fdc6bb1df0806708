"""Builds positions by playing notation, so that a test reads as a game."""

from istanbul.core import Game
from istanbul.core.components import GOODS
from istanbul.core.layouts import distance

# Rolls that put the Governor and the Smuggler on a Place.
ROLLS = {total: f"roll {total // 2} {total - total // 2}" for total in range(2, 13)}
WAREHOUSES = {"fabric": 2, "spice": 3, "fruit": 4}


class Stage:
    """A game in which one seat is the hero. The others wander idly, out of the hero's way."""

    def __init__(self, players=3, *, cards=(), governor=2, smuggler=2, **options):
        self.game = Game(players, **options)
        self.hero = 0
        dealt = [*cards, *["stay", "fetch", "far", "far", "far"][len(cards) : players]]
        self.play(f"{ROLLS[governor]}; {ROLLS[smuggler]}")
        self.play("demand fabric spice fruit jewel jewel; demand fabric spice spice fruit jewel")
        self.play("; ".join(f"drew {card}" for card in dealt))

    def play(self, events):
        for event in events.split(";"):
            self.game.play(event)
        return self

    def __getitem__(self, key):
        """A key of the snapshot, or of the hero's seat in it."""
        snapshot = self.game.snapshot()
        return (snapshot | snapshot["seats"][self.hero])[key]

    def of(self, seat):
        return self.game.snapshot()["seats"][seat]

    def legal(self, verb=""):
        return sorted(text for text in map(str, self.game.legal_moves()) if text.startswith(verb))

    def let_chance_fall(self):
        while self.game.is_chance:
            self.play(self.legal()[0])

    def end_turn(self):
        self.let_chance_fall()
        while self.legal("catch"):
            self.play("catch lira")
        return self.play("end")

    def next_turn(self, hero=None, *, keep_clear=0):
        """Plays on to the start of the hero's next turn."""
        self.hero = self.hero if hero is None else hero
        if self["step"] != "move":
            self.end_turn()
        while self.game.seat != self.hero:
            self.wander(keep_clear)
        return self

    def wander(self, keep_clear=0):
        idle = [move for move in self.legal("move") if move.endswith("idle")]
        self.play(next(move for move in idle if move != f"move {keep_clear} idle") + "; end")

    def approach(self, place, hero=None):
        """Plays on to a turn in which the hero can move to this Place and pay no merchant."""
        self.next_turn(hero, keep_clear=place)
        if place != 7 and not self["stack"] and place not in self["assistants"]:
            self.visit(7).play("recall " + " ".join(map(str, self["assistants"])))
            self.next_turn(keep_clear=place)
        while not self._can_enter(place):
            steps = [int(move.split()[1]) for move in self.legal("move") if "idle" in move]
            step = min(set(steps) - {place}, key=lambda at: distance(self.game.layout, at, place))
            self.play(f"move {step} idle").next_turn(keep_clear=place)
        return self

    def _can_enter(self, place):
        crowded = place != 7 and any(seat["place"] == place for seat in self["seats"])
        return self.game.is_legal(f"move {place}") and not crowded

    def visit(self, place, hero=None):
        self.approach(place, hero).play(f"move {place}")
        if self["step"] == "toll":  # a neutral merchant, who is sent to the Police Station
            self.play("pay")
            while self.game.is_chance:
                self.play("roll 6 6")
        return self

    def roll_high(self):
        return self.play("roll 6 6; keep" if "fabric" in self["tiles"] else "roll 6 6")

    def earn(self, lira):
        """Bets at the Tea House until the hero has this much."""
        while self["lira"] < lira:
            self.visit(9).play("bet 12").roll_high()
        return self

    def stock(self, *goods):
        """Fills up with each of these goods, or with all four."""
        for good in goods or GOODS:
            while self["goods"][GOODS.index(good)] < self["capacity"]:
                if good == "jewel":
                    self.visit(8).play("trade fabric").roll_high()
                else:
                    self.visit(WAREHOUSES[good]).play("fill")
        return self

    def extend(self, times):
        for _ in range(times):
            self.earn(7).visit(1).play("extend")
        return self

    def take_tile(self, good):
        return self.stock(good).visit(14 if good in GOODS[:2] else 15).play(f"mosque {good}")

    def draw(self, card):
        """Gains this card at the Caravansary."""
        self.visit(6).play(f"draw deck; drew {card}; draw deck")
        spare = self.legal()[0].removeprefix("drew ")
        return self.play(f"drew {spare}; discard {spare}")

    def buy(self, times=1):
        for _ in range(times):
            self.earn(self["gem"] + 2).visit(16).play("buy")
        return self

    def deliver(self):
        self.stock().visit(13)
        return self.play(self.legal("deliver")[0])

    def finish(self):
        """Plays out the last round, with nobody settling a card."""
        self.end_turn()
        while self["step"] == "move":
            self.wander()
        while not self.game.is_over:
            self.play("end")
        return self


def two_family_members_on(place, **options):
    stage = Stage(**options)
    for hero in (2, 1):
        stage.visit(12, hero).play(f"send {place}")
    return stage.next_turn(0)
