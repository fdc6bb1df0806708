"""The guided first game: a game for two, of which the newcomer plays the start and the end."""

from ...i18n import N_
from .lesson import Lesson, Part, Step

_DEAL = """roll 4 4; roll 2 2; demand fabric spice fruit jewel jewel;
demand fabric spice spice fruit jewel; drew far; drew good"""

_START = [
    Step(
        "move 2",
        N_(
            "Welcome! Collect 6 rubies ★ to win (5 with more players). Your merchant is the {me} "
            "at the Fountain, and walks 1 or 2 steps a turn, to a Place marked ». Press ↑ to look"
            " at the Fabric Warehouse, then Enter to go there."
        ),
        N_(
            "Welcome! Collect 6 rubies ★ to win (5 with more players). Your merchant is the {me} "
            "at the Fountain, and walks 1 or 2 steps a turn, to a Place marked ». Tap the Fabric "
            "Warehouse to look at it, then again to go there."
        ),
    ),
    Step(
        "fill",
        N_(
            "You left an assistant, {assistant}, which lets you take this Place's action. The "
            "panel always says what a choice would do. Press Enter to fill up with fabric ■."
        ),
        N_(
            "You left an assistant, {assistant}, which lets you take this Place's action. A first"
            " tap always says what a choice would do, and a second does it. Fill up with fabric "
            "■."
        ),
    ),
    Step(
        "end; move 3; fill; end",
        N_(
            "Your row under the board now shows 2■. Until you roll, draw or end your turn, "
            "{undo} undoes any step. Press Enter to end your turn."
        ),
        N_(
            "Your row under the board now shows 2■. Until you roll, draw or end your turn, Undo "
            "takes back any step. End your turn."
        ),
    ),
    Step(
        "move 3; pay; fill",
        N_(
            "Now for spice ▲. Your rival stands in the Spice Warehouse, so the panel warns of a "
            "toll of 2 lira ₺. Go there all the same, pay and fill up."
        ),
    ),
    Step(
        "end; move 9; bet 6; roll 3 4; end",
        N_(
            "In your row, /2 means that you carry 2 of each good at most, until the Wainwright "
            "extends your wheelbarrow. {assistant}{assistant} is your stack: two assistants left."
            " End your turn."
        ),
    ),
    Step(
        "move 11; sell fabric spice spice; demand fabric spice spice fruit fruit",
        N_(
            "Markets buy the goods shown on them, and pay much more for a large sale. Go to the "
            "Small Market and sell. A short cut: type the letter after its »."
        ),
        N_(
            "Markets buy the goods shown on them, and pay much more for a large sale. Go to the "
            "Small Market and sell."
        ),
    ),
    Step(
        "end; move 1; extend; end",
        N_(
            "Sold, and the Market now wants other goods. Goods also buy lasting powers at the two"
            " Mosques, and both powers of one Mosque bring a ruby. End your turn."
        ),
    ),
    Step(
        "move 9; bet 9; roll 4 6",
        N_(
            "The Gemstone Dealer wants 15₺ for a ruby, and you have 9₺. Go to the Tea House and "
            "press Enter to see the bets and their odds. Be bold: choose 9."
        ),
        N_(
            "The Gemstone Dealer wants 15₺ for a ruby, and you have 9₺. Go to the Tea House and "
            "place a bet. Be bold: choose 9."
        ),
    ),
    Step(
        "end; move 11; sell spice spice; demand spice spice fruit fruit jewel; end",
        N_(
            "You win 9₺! The ({assistant}) at the Police Station is your family member: from "
            "there, you can send them to take the action of any Place. End your turn."
        ),
    ),
    Step(
        "move 7; recall 2 3 9 11",
        N_(
            "All four of your assistants are out. You pick one up by returning to its Place. "
            "Better still, go to the Fountain and recall them all."
        ),
    ),
    Step(
        "end; move 7; recall 1 3 9 11; end",
        N_(
            "Your stack is whole again. On the board, an arrow shows which way the last merchant "
            "left a Place, and • what has changed. End your turn."
        ),
    ),
    Step(
        "card far",
        N_(
            "The Gemstone Dealer is 3 steps away. That is too far, unless you play the bonus card"
            " in your hand. Press Tab to reach the choices, and play Long walk."
        ),
        N_(
            "The Gemstone Dealer is 3 steps away. That is too far, unless you play the bonus card"
            " in your hand: play Long walk."
        ),
    ),
    Step(
        "move 16; pay; roll 3 3; buy",
        N_(
            "Go to the Gemstone Dealer, pay the toll to the neutral merchant ☻ there, and buy "
            "your first ruby."
        ),
    ),
    Step(
        "end",
        N_(
            "A ruby ★! Others come from the Sultan, from the Mosques, and from the Wainwright's "
            "third extension. End your turn, and we skip ahead to the finish."
        ),
    ),
]

_SKIPPED = """
move 9; bet 7; roll 3 4; card good jewel; end; move 3; fill; end; move 16; buy; end; move 12;
send 9; bet 7; roll 2 2; end; move 9; catch card; drew family; bet 7; roll 1 2; end; move 8;
governor; drew family; pay; roll 3 4; trade fruit; roll 1 1; end; move 3; fill; end; move 12;
send 9; bet 7; roll 4 6; card family lira; end; move 9; bet 7; roll 3 6; end; move 10;
sell fabric spice fruit; demand fabric fabric spice jewel jewel; end; move 7; governor;
drew fetch; pay; roll 2 3; recall 3 9 16; end; move 16; buy; end; move 9; bet 7; roll 3 6; end;
move 9; pay; bet 7; roll 2 2; end; move 11; sell spice spice jewel;
demand fabric spice spice spice fruit; end; move 7; recall 3 8 9 10; end; move 12; send 16; buy;
card family lira; end; move 5; governor; drew sell; pay; roll 1 5; mail; end; card fetch 9;
move 4; smuggler jewel; give spice; roll 6 6; fill; end; move 12; smuggler jewel; give spice;
roll 3 4; send 9; bet 7; roll 2 6; end; move 12; pay; send 9; bet 7; roll 4 5; end; move 10;
sell spice jewel; demand fabric fabric fruit jewel jewel; end; move 10; pay; sell fruit jewel;
demand fabric spice jewel jewel jewel; end; move 16; buy; end; move 11; sell fruit;
demand fabric spice fruit fruit jewel; end; move 10; end; move 9; catch card; drew good; bet 3;
roll 1 4; card good jewel; end; move 12; send 9; bet 7; roll 1 3; end; move 16; buy; end; move 5;
mail; end; move 9; catch card; drew far; bet 7; roll 3 6; end; move 12; send 9; bet 7; roll 1 3;
end; move 7; smuggler jewel; give fruit; roll 3 6; recall 4 10 16; end; move 5; mail; end; move 9;
catch card; drew sultan; smuggler jewel; pay; roll 2 3; bet 7; roll 3 5; end; move 12; send 9;
bet 7; roll 5 6; end; card far; move 10; sell jewel jewel; demand fabric fruit jewel jewel jewel;
end; move 5; smuggler jewel; give fabric; roll 2 3; mail; end; move 16; buy; end; move 6; pay;
roll 2 6; governor; drew good; pay; roll 1 5; draw deck; drew sell; draw deck; drew lira;
discard good; card lira; end; move 9; catch card; drew lira; bet 7; roll 2 4; card lira; end;
move 12; send 16; buy; end; move 16; catch card; drew good; card good jewel; end; move 11;
card sell; sell fabric fabric fruit fruit jewel; end; move 9; bet 7; roll 2 3; end; move 16; buy;
end; move 6; draw deck; drew far; draw deck; drew lira; discard far; card lira; end; move 9;
catch card; drew sultan; bet 7; roll 1 5; end; move 9; pay; bet 7; roll 1 3; end; move 6;
draw deck; drew gem; draw deck; drew fetch; discard fetch; end; move 3; fill; end; move 12;
send 5; mail; end; move 9; bet 7; roll 1 4; end; move 10; sell fabric jewel jewel; end; move 6;
draw deck; drew mail; draw deck; drew lira; discard mail; card lira; end; move 11; end; move 9;
bet 3; roll 3 5; end; move 9; pay; bet 7; roll 1 1; end; move 1; extend; end; move 6; draw deck;
drew mail; draw pile; discard sell; card lira; end; move 10; sell spice; end; move 5;
smuggler jewel; pay; roll 4 4; mail; card mail; mail; end; move 1; extend; end
"""

_FINISH = [
    Step(
        "move 6; governor; drew gem; pay; roll 2 6",
        N_(
            "Many rounds later, you need one more ruby. The Sultan is too far for this turn, so "
            "stop at the Caravansary. The Governor ♛ is there: meet him for a card, and pay 2₺."
        ),
    ),
    Step(
        "end; move 9; bet 7; roll 3 5; end",
        N_(
            "The Smuggler ♠ sells a good in the same way. An action is never compulsory, but the "
            "game checks before you give one up: end your turn, then type y."
        ),
        N_(
            "The Smuggler ♠ sells a good in the same way. An action is never compulsory, but the "
            "game checks before you give one up: end your turn anyway."
        ),
    ),
    Step(
        "move 13; deliver fruit",
        N_(
            "Your wheelbarrow holds what the Sultan asks for, where ◇ is any good. Go to his "
            "Palace and deliver."
        ),
    ),
    Step(
        "end; move 3; fill; end; end; end",
        N_(
            "Six rubies! The round is played to its end, so that everyone has had as many turns. "
            "End yours."
        ),
    ),
    Step(
        "",
        N_(
            "You win, and you know enough for a real game. There, {help} explains whatever "
            "you are looking at, {hint} gives a hint and {rules} opens the rules."
        ),
        N_(
            "You win, and you know enough for a real game. There, Help explains whatever you have "
            "tapped, and Hint suggests a turn."
        ),
    ),
]

FIRST_GAME = Lesson(
    "first-game",
    N_("Guided first game"),
    N_("Moving, assistants, tolls, a first sale and a first ruby. About five minutes."),
    [Part(_DEAL, _START), Part(_SKIPPED, _FINISH)],
    players=2,
)
