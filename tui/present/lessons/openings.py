"""The games that lead to the lessons, for three players on the short layout.

Each has the deal, then a round to a line, which is indented where it runs on. The learner moves
first, and a slash ends a turn. Most turns are a bot's.
"""

SMALL_MOSQUE = """
roll 1 2; roll 4 6; demand fabric spice jewel jewel jewel; demand spice spice fruit fruit jewel;
drew stay; drew sultan; drew stay;
move 2; fill / move 12; send 5; mail / move 5; catch card; drew family; mail /
move 3; fill / move 8; trade fabric; roll 2 4 / move 12; send 8; trade spice; roll 2 5 /
"""

DICE = """
roll 3 4; roll 2 5; demand fabric spice jewel jewel jewel; demand fabric spice spice fruit jewel;
drew far; drew lira; drew family;
move 2; fill / move 12; send 5; mail / move 5; catch card; drew gem; mail /
move 14; mosque fabric / move 6; draw deck; drew good; draw deck; drew stay; discard stay /
    move 12; send 8; trade spice; roll 2 6; card family card; drew sell /
move 7; governor; drew lira; pay; roll 4 6; smuggler spice; card lira; give fabric; roll 4 4;
    recall 2 /
    move 8; smuggler jewel; pay; roll 2 5; trade fabric; roll 3 6 /
    move 6; draw pile; draw pile; discard sell /
move 12; send 5; mail / move 15; mosque jewel / move 5; catch card; drew sultan; mail /
"""

GREAT_MOSQUE = """
roll 3 6; roll 2 5; demand fabric fruit jewel jewel jewel; demand fabric spice spice fruit jewel;
drew sell; drew sultan; drew mail;
move 2; fill / move 12; send 5; mail / move 5; catch card; drew fetch; mail; card mail; mail /
move 14; mosque fabric / move 6; draw deck; drew mail; draw pile; discard sultan /
    move 12; send 5; mail /
move 5; catch card; drew good; mail / move 8; trade fabric; roll 2 4 /
    move 8; pay; trade spice; roll 3 6 /
"""

POST_OFFICE = """
roll 1 2; roll 4 5; demand fabric fabric spice jewel jewel; demand spice spice fruit fruit jewel;
drew fetch; drew sell; drew lira;
move 2; fill / move 12; send 5; mail / move 5; catch card; drew mail; mail; card mail; mail /
move 14; mosque fabric / move 6; draw deck; drew stay; draw pile; discard sell /
    move 12; send 8; trade spice; roll 5 6 /
move 3; governor; drew stay; pay; roll 1 4; fill /
    move 5; governor; drew lira; pay; roll 1 1; mail; card mail; mail / move 15; mosque jewel /
move 14; mosque spice / move 12; send 16; card lira; buy / move 8; trade spice; roll 1 3 /
move 9; smuggler jewel; give spice; roll 2 6; bet 8; roll 3 3; reroll; roll 2 6 /
    move 10; sell fabric fabric spice jewel jewel; demand fabric fruit jewel jewel jewel /
    move 13; deliver fabric /
move 6; draw pile; draw pile; discard stay /
    move 8; catch card; drew family; smuggler jewel; pay; roll 1 1; trade fabric; roll 1 4;
    card family card; drew sell /
    move 8; pay; trade fruit; roll 2 3 /
"""

POLICE = """
roll 5 6; roll 3 5; demand fabric fruit jewel jewel jewel; demand fabric spice spice fruit jewel;
drew family; drew sultan; drew mail;
move 12; send 5; mail / move 5; catch card; drew fetch; mail / move 5; pay; mail; card mail; mail /
move 8; smuggler jewel; give spice; roll 4 6; trade spice; roll 2 6 / move 12; send 5; mail /
    move 14; mosque fabric /
move 15; mosque jewel /
    move 10; smuggler jewel; give fabric; roll 4 5; sell fabric fruit jewel jewel;
    demand fabric spice fruit jewel jewel /
    move 5; catch card; drew mail; mail /
move 12; send 5; mail / move 6; draw deck; drew far; draw pile; discard sultan /
    move 12; pay; send 13; deliver fruit /
move 10; sell fabric spice fruit jewel; demand fabric fabric spice jewel jewel /
    move 5; catch card; drew good; mail; card mail; mail / move 5; pay; mail; card mail; mail /
move 12; send 16; buy; card family lira / move 6; draw pile; draw pile; discard fetch /
    move 7; recall 5 12 /
move 5; mail / move 12; send 16; buy; card family lira /
    move 9; smuggler spice; pay; roll 3 4; bet 8; roll 2 6; keep /
move 15; mosque fruit / move 8; trade spice; roll 2 5 / move 14; mosque spice /
move 12; send 16; buy / move 13; catch lira; deliver fabric /
    move 9; bet 8; roll 1 2; reroll; roll 3 4 /
move 8; trade spice; roll 1 2 / card far; move 12; send 16; buy /
    move 16; catch card; drew stay; catch lira; buy /
move 6; draw deck; drew family; draw deck; drew far; discard far / move 8; trade spice; roll 1 3 /
    move 9; bet 7; roll 1 4; four /
"""

CARAVANSARY = """
roll 6 6; roll 4 6; demand fabric spice jewel jewel jewel; demand fabric spice spice spice fruit;
drew fetch; drew lira; drew family;
move 12; governor; drew mail; pay; roll 3 3; send 5; mail / move 5; catch card; drew sultan; mail /
    move 6; governor; drew good; pay; roll 3 5; draw deck; drew sultan; draw deck; drew gem;
    discard sultan /
move 5; pay; mail; card mail; mail / move 12; send 5; mail /
    move 5; pay; catch card; drew lira; mail /
move 14; mosque fabric / move 8; governor; drew far; pay; roll 1 5; trade spice; roll 2 3 /
    move 6; governor; drew good; pay; roll 2 6; draw deck; drew lira; draw pile; discard good /
move 5; mail / move 12; send 13; deliver fabric /
    move 8; governor; drew good; card lira; pay; roll 1 5; trade fabric; roll 1 3 /
"""

DEALER = """
roll 3 6; roll 6 6; demand fabric fabric spice jewel jewel; demand fabric spice spice fruit fruit;
drew stay; drew gem; drew far;
move 12; smuggler jewel; pay; roll 1 5; send 5; mail / move 5; catch card; drew sell; mail /
    move 6; smuggler jewel; pay; roll 2 4; draw deck; drew good; draw deck; drew lira; discard far /
move 8; trade fabric; roll 3 4 / move 12; send 5; mail / move 5; catch card; drew sultan; mail /
move 15; mosque jewel / move 5; pay; mail / move 14; card good fabric; mosque fabric /
move 12; send 5; mail /
    move 6; smuggler jewel; pay; roll 4 4; draw deck; drew good; draw deck; drew gem; discard sell /
    move 5; catch card; drew lira; mail /
move 15; mosque fruit /
    move 10; card good spice; sell fabric fabric spice jewel jewel;
    demand fabric spice jewel jewel jewel /
    move 12; send 16; card lira; buy /
move 5; mail / move 8; smuggler fabric; give fruit; roll 1 2; trade spice; roll 3 4 /
    move 6; draw pile; draw pile; discard sultan /
move 12; send 13; deliver fabric / move 12; pay; send 16; buy; card gem; buy /
    move 13; catch card; drew lira; card good spice; deliver fabric /
move 5; mail / move 6; draw deck; drew sell; draw pile; discard sell /
    move 8; trade spice; roll 3 6; keep /
move 12; send 5; mail /
    move 10; card good jewel; sell fabric spice jewel jewel; demand fabric spice fruit jewel jewel /
    move 12 /
move 10; pay; sell fabric spice fruit jewel jewel; demand fabric fabric fruit jewel jewel /
    move 16; catch card; drew family; buy; card family card; drew fetch /
    move 5; catch lira; mail /
move 12; send 16; buy / move 9; governor; drew family; discard gem; roll 5 6; bet 6; roll 1 4 /
    move 14; mosque spice /
move 6; draw pile; draw pile; discard stay; card family card; drew mail /
    move 3; smuggler jewel; pay; roll 1 3; fill / move 5; mail /
move 12; send 5; mail; card mail; mail /
    card fetch 9; move 12; pay; send 5; mail; card family card; drew far /
    move 6; draw deck; drew sultan; draw pile; discard sultan /
"""

WAINWRIGHT = """
roll 1 3; roll 1 5; demand fabric fruit jewel jewel jewel; demand spice spice fruit fruit jewel;
drew sell; drew good; drew fetch;
move 9; bet 7; roll 3 5 / move 5; mail / move 5; pay; mail /
move 1; extend / move 2; fill / move 4; fill /
move 9; bet 7; roll 4 5 / move 5; mail / move 5; pay; mail /
move 1; extend / move 14; card good spice; mosque fabric / move 15; mosque fruit /
move 6; draw deck; drew stay; draw deck; drew sultan; discard stay / move 5; mail /
    move 5; pay; mail /
move 4; fill / move 14; mosque spice / move 7; recall 4 5 15 /
move 7; recall 4 6 / move 9; bet 8; roll 4 6; keep /
    move 11; sell spice fruit fruit jewel; demand fabric spice spice fruit jewel /
"""

# The same game, after the Wainwright's lesson.
SULTAN = f"""{WAINWRIGHT}
move 3; fill / move 16; buy / move 16; pay; buy /
move 11; card sell; sell spice spice fruit fruit fruit; demand fabric spice spice fruit fruit /
    move 9; bet 8; roll 2 5; four / move 3; fill /
move 1; extend / move 16; buy /
    move 11; sell fabric spice spice; demand fabric spice fruit fruit jewel /
move 7; recall 1 3 11 / move 9; bet 8; roll 4 6; keep / move 3; fill /
move 2; fill / move 11; sell fabric spice fruit fruit jewel; demand fabric spice spice spice fruit /
    move 9; bet 7; roll 1 2 /
"""
