"""The short lessons. Their advice follows what `tools.benchmarks.routes` measures."""

from ...i18n import N_
from . import openings
from .lesson import Lesson, Part, Step

_SMALL_MOSQUE = [
    Step(
        "move 14; mosque fabric",
        N_(
            "Go to the Small Mosque and take the red tile. You must show {mosque[fabric]}■, but "
            "you pay only one. Good players come early, since the next to want a tile must show "
            "more."
        ),
    ),
    Step(
        "/ move 6; draw deck; drew lira; draw deck; drew good; discard sultan / move 5; mail; card "
        "family card; drew sultan /",
        N_(
            "The red tile is yours for good, and improves your dice. A rival would now have to "
            "show {mosque[fabric]}■. End your turn."
        ),
    ),
    Step(
        "card stay; move 14",
        N_(
            "You want the green tile too, but a merchant must move every turn. Your bonus card "
            "saves the round trip: play {card[stay]}, then choose the Small Mosque again."
        ),
    ),
    Step(
        "mosque spice",
        N_(
            "You picked your assistant back up, which also lets you act. Take the green tile: the "
            "two tiles of one Mosque bring a ruby ★."
        ),
    ),
    Step(
        "/ move 12; send 5; mail / card stay; move 5; catch card; drew sell; mail /",
        N_(
            "A ruby in round {round}, for two goods and no lira. The Gemstone Dealer would have "
            "asked {gem}₺. End your turn."
        ),
    ),
    Step(
        "move 2; fill",
        N_(
            "Now use the green tile. Go to the Fabric Warehouse, where an assistant of yours is "
            "waiting, and fill up."
        ),
    ),
    Step(
        "green jewel",
        N_(
            "After you fill up, the green tile lets you buy any good for {fee}₺. Buy a jewel ◆: no "
            "Warehouse has them, and the Sultan and the Large Market always want them."
        ),
    ),
    Step(
        "",
        N_(
            "A Mosque gives two powers and a ruby for very little. The hard bot takes a Mosque's "
            "ruby in most of the games that it wins."
        ),
    ),
]

_DICE = [
    Step(
        "move 8; trade spice; roll 2 5",
        N_(
            "The Black Market gives one good, then jewels ◆ by the dice: one from {jewels[0]}, two "
            "from {jewels[1]}, three from {jewels[2]}. Come with room for them, as now. Go there "
            "and take spice ▲."
        ),
    ),
    Step(
        "four",
        N_(
            "{dice[0]} and {dice[1]} would bring one jewel. But you own the red tile, which rolls "
            "again or turns a die into a {face}. Turn the {dice[0]}, and two jewels are certain."
        ),
    ),
    Step(
        "/ move 12; send 13; card good fabric; deliver fabric / move 12; pay; send 13; deliver "
        "fabric; card family lira /",
        N_(
            "Two jewels, which is all that your wheelbarrow holds: a third would have been lost. "
            "End your turn."
        ),
    ),
    Step(
        "card far; move 9",
        N_(
            "The red tile works at the Tea House too, but that is {far[0]} steps away. Play "
            "{card[far]}, which makes this move {far[0]} or {far[1]} steps long, and go there."
        ),
    ),
    Step(
        "bet 8; roll 1 2",
        N_(
            "Name a number and roll. Reach it to win that many lira, or else get {lost_bet}₺. "
            "Without the red tile, seven pays best on average. With it, {bet} does: bet on {bet}."
        ),
    ),
    Step(
        "reroll; roll 4 5",
        N_(
            "{dice[0]} and {dice[1]}: even with a die turned into a {face}, you would fall short. "
            "You have nothing to lose, so roll again."
        ),
    ),
    Step(
        "",
        N_(
            "You win your bet, and have {lira}₺: enough for a ruby, at {gem}₺. Neither Place costs "
            "any goods, so they are the ones to visit with an empty wheelbarrow."
        ),
    ),
]

_GREAT_MOSQUE = [
    Step(
        "move 15",
        N_(
            "You have one assistant left in your stack. The Great Mosque has a cure for that, the "
            "blue tile. Go there."
        ),
    ),
    Step(
        "card good jewel; mosque jewel",
        N_(
            "You must show {mosque[jewel]}◆, and you have {held[jewel]}. Good players keep "
            "{card[good]} for just such a gap. Play it for a jewel, then take the blue tile."
        ),
    ),
    Step(
        "/ move 6; draw deck; drew sell; draw pile; discard sell / move 13; deliver fruit /",
        N_(
            "Your stack was empty, and the blue tile has put a fifth assistant in it. That is one "
            "more action before you run out. End your turn."
        ),
    ),
    Step(
        "move 4; fill",
        N_(
            "The Mosque's other tile needs {mosque[fruit]}●. Put your fifth assistant to work: go "
            "to the Fruit Warehouse and fill up."
        ),
    ),
    Step(
        "/ move 12; send 5; mail / move 8; trade spice; roll 1 6 /",
        N_(
            "All five are out, but you are not stuck: you can act wherever one of them waits. Good "
            "players plan such return trips. End your turn."
        ),
    ),
    Step(
        "move 15; mosque fruit",
        N_(
            "Go back to the Great Mosque, which picks up your assistant there. Take the yellow "
            "tile, and with it a ruby ★."
        ),
    ),
    Step(
        "yellow 2",
        N_(
            "Once a turn, the yellow tile brings an assistant back for {fee}₺, far less than a "
            "turn is worth. Fetch the one at the Fabric Warehouse."
        ),
    ),
    Step(
        "",
        N_(
            "With these two tiles you will seldom spend a turn at the Fountain. Each Mosque has a "
            "ruby for you, so they can bring two of the {goal} that you need."
        ),
    ),
]

_POST_OFFICE = [
    Step(
        "card fetch 2",
        N_(
            "Your stack is empty, so you could not act at a new Place. {card[fetch]} brings an "
            "assistant back before you move, and costs no turn. Play it for the one at the Fabric "
            "Warehouse."
        ),
    ),
    Step(
        "move 5; mail",
        N_(
            "The Post Office gives two goods and some lira, and asks for nothing. No action is "
            "taken more often by the hard bot. Go there and collect the mail."
        ),
    ),
    Step(
        "card mail; mail",
        N_(
            "Each visit changes the offer, so look before you come. Play {card[mail]} and collect "
            "again: two visits for one turn and one assistant."
        ),
    ),
    Step(
        "/ move 6; draw deck; drew far; draw pile; discard sell / move 15; mosque fruit /",
        N_(
            "You now hold every kind of good, which suits the Markets and the Sultan. The offer "
            "grows to a jewel ◆ and {best_mail}₺, then starts over. End your turn."
        ),
    ),
    Step(
        "move 7; recall 3 5 6 9",
        N_(
            "Your stack is empty again. The Fountain needs no assistant and takes no toll. It "
            "earns nothing, so come when it brings many back. Go there and recall all four."
        ),
    ),
    Step(
        "",
        N_(
            "Your stack is whole. Better still is not to need the Fountain: the hard bot walks "
            "back over its own assistants, and seldom recalls them."
        ),
    ),
]

_CARAVANSARY = [
    Step(
        "move 6; governor; drew gem",
        N_(
            "A meeting comes on top of a Place's action, so good players go where they get both. "
            "The Governor ♛ is at the Caravansary: go there, and meet him for a bonus card."
        ),
    ),
    Step(
        "pay; roll 3 4",
        N_(
            "You drew {card[gem]}, which is worth keeping. He wants {fee}₺ or a card, and both of "
            "yours are useful. Pay the lira, then roll to send him on his way."
        ),
    ),
    Step(
        "draw pile; draw deck; drew stay",
        N_(
            "Here you take two cards, then discard one. A {card[lira]}, worth {purse}₺, lies on "
            "top of the discard pile: take it from the pile, then draw from the deck."
        ),
    ),
    Step(
        "discard stay; card lira",
        N_(
            "Discard {card[stay]}, for which you have no plan. Then play the {card[lira]}. Cards "
            "cost no action, and you may play any number in a turn."
        ),
    ),
    Step(
        "/ move 5; mail / move 15; card good jewel; card good jewel; mosque jewel /",
        N_(
            "A card that you play goes on top of the pile, where a rival at the Caravansary could "
            "take it. Mind what you leave there. End your turn."
        ),
    ),
    Step(
        "move 10; smuggler jewel",
        N_(
            "The Large Market would buy three of your goods, for {large[2]}₺. With one more jewel "
            "◆ it pays {large[3]}₺, and the Smuggler ♠ is there. Go there, and take a jewel from "
            "him."
        ),
    ),
    Step(
        "give fruit; roll 1 5",
        N_(
            "He wants {fee}₺ or a good. This Market is not buying fruit ●, so give him one. Then "
            "roll to move him."
        ),
    ),
    Step(
        "sell fabric spice jewel jewel; demand fabric fabric fruit jewel jewel",
        N_(
            "Now sell four goods for {large[3]}₺. Each good adds more than the one before, so one "
            "large sale beats two small ones."
        ),
    ),
    Step(
        "",
        N_(
            "You have {lira}₺, and {card[gem]} in hand: enough for two rubies in one visit. As "
            "each turn begins, look where ♛ and ♠ stand."
        ),
    ),
]

_POLICE = [
    Step(
        "move 12; send 9",
        N_(
            "You have {lira}₺, and a ruby costs {gem}₺. From the Police Station your family member "
            "({assistant}) can act at any Place, however far. Go to the Station and send them to "
            "the Tea House."
        ),
    ),
    Step(
        "bet 7; roll 3 5",
        N_(
            "On an errand you take the action as usual, but pay no toll and meet nobody. Bet on "
            "{bet}, the best bet without the red tile."
        ),
    ),
    Step(
        "card family lira",
        N_(
            "They would stay there until a rival caught them, for a reward. Play {card[family]} "
            "and take the {reward}₺ yourself: they are then back at the Station, ready for another "
            "errand."
        ),
    ),
    Step(
        "/ move 12; pay; send 5; mail; card mail; mail / card stay; move 9; bet 9; roll 2 5; four "
        "/",
        N_("Your rivals run errands too. End your turn, and watch where they send their family."),
    ),
    Step(
        "move 5; catch lira",
        N_(
            "A rival's family member is at the Post Office. Whoever comes must catch them, and "
            "gets {reward}₺ or a card on top of the action. You are saving up: go there and catch "
            "for lira."
        ),
    ),
    Step(
        "mail / move 10; card good jewel; sell fabric fabric spice jewel jewel; demand fabric "
        "fabric fruit jewel jewel / move 16; buy /",
        N_(
            "The catch sent them back to the Police Station, and you still have your action. "
            "Collect the mail, then end your turn."
        ),
    ),
    Step(
        "move 12; send 16; buy",
        N_(
            "You have {lira}₺, the price of a ruby. The Dealer is far, a rival there would take a "
            "toll, and an errand avoids both. From the Police Station, send your family to him and "
            "buy."
        ),
    ),
    Step(
        "",
        N_(
            "A ruby from across the board, with no toll. The hard bot runs about three errands in "
            "a game that it wins, and makes nearly as many catches."
        ),
    ),
]

_WAINWRIGHT = [
    Step(
        "move 3; fill",
        N_(
            "You have paid the Wainwright twice, so you carry {capacity} of each good instead of "
            "{first_capacity}. Every Warehouse now gives twice as much: go and fill up with spice "
            "▲."
        ),
    ),
    Step(
        "/ move 16; buy / move 16; pay; buy /",
        N_(
            "The third extension brings a ruby. It costs {extension}₺ like the others, and you "
            "have {lira}₺, so a sale comes first. End your turn."
        ),
    ),
    Step(
        "move 11; card sell",
        N_(
            "The Small Market wants only three of your goods, for {small[2]}₺. Go there and play "
            "{card[sell]}, which makes it take any five."
        ),
    ),
    Step(
        "sell spice spice fruit fruit fruit; demand fabric spice spice fruit fruit / move 9; bet "
        "8; roll 2 5; four / move 3; fill /",
        N_(
            "Sell five goods for {small[4]}₺, the most that this Market pays. The card is at its "
            "best with a wheelbarrow as full as yours. Then end your turn."
        ),
    ),
    Step(
        "move 1; extend",
        N_(
            "Go to the Wainwright and extend: room for {full_capacity} of each good, and a ruby ★ "
            "for {extension}₺, while the Dealer asks {gem}₺."
        ),
    ),
    Step(
        "",
        N_(
            "In all, that ruby took three visits and {all_extensions}₺. It is the slow route, "
            "which the hard bot leaves alone. Take it only if you will use the room, as the next "
            "lesson does."
        ),
    ),
]

_SULTAN = [
    Step(
        "move 12; send 3; fill",
        N_(
            "The Sultan wants {sultan} goods for a ruby, then one more each time. Your large "
            "wheelbarrow can hold two deliveries. From the Police Station, send your family to "
            "fill up with spice ▲."
        ),
    ),
    Step(
        "/ move 2; fill; green jewel / move 11; sell fabric spice spice /",
        N_(
            "The errand kept your merchant on the way to the Palace. His list begins ◆■▲●◇, where "
            "◇ is any good, and then repeats. End your turn."
        ),
    ),
    Step(
        "move 8; trade fruit; roll 5 6",
        N_(
            "For two deliveries you lack a fruit ● and three jewels ◆. The Black Market has both, "
            "and is next to the Palace. Go there and take fruit."
        ),
    ),
    Step(
        "/ move 3; catch lira; fill; green jewel / move 16; buy /",
        N_(
            "Three jewels! That takes {jewels[2]} or more, so do not count on it: the Smuggler and "
            "the green tile are surer. End your turn."
        ),
    ),
    Step(
        "move 13; deliver fabric",
        N_(
            "Go to the Sultan's Palace and deliver. For ◇, give a good that you can spare: fabric "
            "■."
        ),
    ),
    Step(
        "card sultan; deliver spice",
        N_(
            "He now wants {sultan} goods, and you have them. Play {card[sultan]} and deliver "
            "again, before a rival raises his price."
        ),
    ),
    Step(
        "",
        N_(
            "Two rubies in one turn, and no lira spent. The first delivery fits even the smallest "
            "wheelbarrow, so watch who is collecting for it, and get there first."
        ),
    ),
]

_DEALER = [
    Step(
        "move 10; sell fabric fabric fruit jewel; demand fabric fruit jewel jewel jewel",
        N_(
            "Everyone has {rubies} rubies of the {goal} needed. Your {lira}₺ would buy one, but "
            "you hold {card[gem]}: with more lira, a single visit wins. Go to the Large Market and "
            "sell."
        ),
    ),
    Step(
        "/ move 8; trade fabric; roll 4 6 / move 12; send 16; card lira; card lira; card lira; "
        "buy; card family lira /",
        N_(
            "You have {lira}₺, and a ruby costs {gem}₺. Each one sold raises the price, so keep a "
            "margin in case a rival buys first. End your turn."
        ),
    ),
    Step(
        "move 16; buy",
        N_(
            "A rival did buy, and the price is now {gem}₺. Your margin covers it. Go to the "
            "Gemstone Dealer and buy."
        ),
    ),
    Step(
        "card gem; buy",
        N_(
            "Play {card[gem]} and buy again, for {gem}₺. That saves the two turns that it takes to "
            "leave and come back."
        ),
    ),
    Step(
        "/ move 13; deliver spice / move 6; draw deck; drew good; draw deck; drew far; discard far "
        "/ / / card good fabric /",
        N_(
            "{rubies} rubies! The round is played to its end, so a rival could still draw level. "
            "Most lira would then win. End your turn."
        ),
    ),
    Step(
        "",
        N_(
            "You win! The hard bot buys about two rubies in three here. Its plan: a Mosque or the "
            "Sultan while they are cheap, and lira for the rest."
        ),
    ),
]

COURSE = (
    Lesson(
        "small-mosque",
        N_("The Small Mosque"),
        N_("A cheap first ruby, the red and green tiles, and acting twice in one Place."),
        [Part(openings.SMALL_MOSQUE, _SMALL_MOSQUE)],
    ),
    Lesson(
        "dice",
        N_("Black Market and Tea House"),
        N_("Roll for jewels and for lira, and mend bad luck with the red tile."),
        [Part(openings.DICE, _DICE)],
    ),
    Lesson(
        "great-mosque",
        N_("The Great Mosque"),
        N_("Another ruby, and the blue and yellow tiles, which keep you in assistants."),
        [Part(openings.GREAT_MOSQUE, _GREAT_MOSQUE)],
    ),
    Lesson(
        "post-office",
        N_("Post Office and Fountain"),
        N_("Goods and lira in one visit, and what to do when your assistants run out."),
        [Part(openings.POST_OFFICE, _POST_OFFICE)],
    ),
    Lesson(
        "caravansary",
        N_("Cards and meetings"),
        N_("The Caravansary, the Governor, the Smuggler, and a good sale at the Large Market."),
        [Part(openings.CARAVANSARY, _CARAVANSARY)],
    ),
    Lesson(
        "police",
        N_("Errands and catches"),
        N_("The Police Station: act anywhere on the board, and catch your rivals' family."),
        [Part(openings.POLICE, _POLICE)],
    ),
    Lesson(
        "wainwright",
        N_("The Wainwright"),
        N_("A larger wheelbarrow, a full sale at the Small Market, and what that ruby costs."),
        [Part(openings.WAINWRIGHT, _WAINWRIGHT)],
    ),
    Lesson(
        "sultan",
        N_("The Sultan's Palace"),
        N_("Rubies for goods: gather what he asks for, and deliver twice in one visit."),
        [Part(openings.SULTAN, _SULTAN)],
    ),
    Lesson(
        "dealer",
        N_("The Gemstone Dealer"),
        N_("The main route to victory: sell, buy two rubies at once, and end the game."),
        [Part(openings.DEALER, _DEALER)],
    ),
)
