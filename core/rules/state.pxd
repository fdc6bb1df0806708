# The whole of a game is one fixed-size struct, which is copied rather than unmade.
#
# The comment beside each narrow field gives its range; `invariants.pxd` checks them. Lira and the
# round are the only counts without a bound: at 25 lira an event, 64 bits last 10**17 events.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint32_t Places  # bit P stands for Place P
ctypedef uint64_t Cards   # four bits of count for each Card, lowest first

cdef enum:
    MAX_SEATS = 5
    MAX_NEUTRALS = 3
    PLACE_COUNT = 16
    CARD_KINDS = 10
    CARD_COUNT = 26
    DEMAND_TILES = 5
    MAIL_LINE_COUNT = 5
    LAST_DELIVERY = 10
    LARGEST_SALE = 5
    LOWEST_BET = 3
    HIGHEST_ROLL = 12

cdef enum Place:
    NOWHERE
    WAINWRIGHT
    FABRIC_WAREHOUSE
    SPICE_WAREHOUSE
    FRUIT_WAREHOUSE
    POST_OFFICE
    CARAVANSARY
    FOUNTAIN
    BLACK_MARKET
    TEA_HOUSE
    LARGE_MARKET
    SMALL_MARKET
    POLICE_STATION
    SULTANS_PALACE
    SMALL_MOSQUE
    GREAT_MOSQUE
    GEMSTONE_DEALER

cdef enum Card:
    LIRA_CARD
    GOOD_CARD
    FAMILY_CARD
    FAR_CARD
    STAY_CARD
    FETCH_CARD
    SELL_CARD
    MAIL_CARD
    SULTAN_CARD
    GEM_CARD
    UNKNOWN_CARD

# Mosque tiles, as bits in the order of the goods that pay for them.
cdef enum Tile:
    RED_TILE = 1
    GREEN_TILE = 2
    YELLOW_TILE = 4
    BLUE_TILE = 8

cdef enum Reach:
    NEAR
    FAR
    STAY

# What the game waits for. Decisions come first, then OVER, then chance.
cdef enum Step:
    MOVING
    AT_TOLL
    VISITING            # the action, encounters and follow-ups: Turn.open says which remain
    DRAWING             # the Caravansary's second card
    DISCARDING          # the Caravansary's discard
    USING_RED_TILE
    PAYING_GOVERNOR
    PAYING_SMUGGLER
    SETTLING
    OVER
    ROLLING_GOVERNOR
    ROLLING_SMUGGLER
    ROLLING_NEUTRAL
    ROLLING_ACTION
    SHOWING_LARGE
    SHOWING_SMALL
    DEALING

# What a visit still offers.
cdef enum Opening:
    ACTION = 1
    FOLLOW_UP = 2
    GOVERNOR_HERE = 4
    SMUGGLER_HERE = 8

# What has been done this turn.
cdef enum Deed:
    SENT_FAMILY = 1
    USED_YELLOW = 2
    USED_SELL_CARD = 4
    REROLLED = 8

cdef struct Player:
    int64_t lira
    Cards hand            # the faces that this game knows
    Cards shown           # those of `hand` that everyone knows, from the pile
    Places assistants
    uint16_t goods        # Goods, each at most `capacity`
    uint8_t unknown       # cards held besides `hand`, 0..26
    uint8_t place
    uint8_t family        # a Place
    uint8_t stack         # 0..5
    uint8_t rubies        # 0..22: all 19 that are sold, and 3 of one's own
    uint8_t capacity      # 2..5
    uint8_t tiles         # Tile bits

cdef struct Market:
    uint8_t order[DEMAND_TILES]  # tiles, in the order that they were first shown
    uint8_t shown                # how many of `order` are known, 0..5
    uint8_t top                  # the present one, as an index into `order`

# All zero when a turn begins.
cdef struct Turn:
    uint16_t lost         # Goods that did not fit, each 0..3
    uint8_t reach         # a Reach
    uint8_t site          # the Place whose action is at stake, once the merchant has moved
    uint8_t open          # Opening bits
    uint8_t done          # Deed bits
    uint8_t to_catch      # seats whose family member must be caught, as bits
    uint8_t to_scatter    # neutral merchants that still need their roll, as bits
    uint8_t after_deal    # the Step that follows DEALING
    uint8_t bet           # 3..12
    uint8_t low_die       # the dice that the red tile may change
    uint8_t high_die

cdef struct State:
    Player players[MAX_SEATS]
    int64_t round
    Cards unseen                       # the deck, together with everyone's unknown cards
    Places reach[PLACE_COUNT + 1][2]   # from each Place, by NEAR and FAR
    Turn turn
    Market markets[2]                  # Large, then Small
    uint8_t step                       # a Step
    uint8_t seat
    uint8_t seats                      # 2..5
    uint8_t goal                       # rubies that trigger the end
    uint8_t action_first               # the table option `encounters="after"`
    uint8_t setting_up                 # the chance events that open a game are not over
    uint8_t governor                   # a Place, NOWHERE until the first roll
    uint8_t smuggler
    uint8_t neutrals[MAX_NEUTRALS]     # Places; NOWHERE with three players or more
    uint8_t mail_line                  # 0..4
    uint8_t delivery                   # goods that the Sultan asks; 11 once sold out
    uint8_t gem_price                  # 24 once sold out
    uint8_t tiles_taken[4]             # from each Mosque stack, 0..4
    uint8_t deck_size
    uint8_t pile_size
    uint8_t pile[CARD_COUNT]           # Cards, from the bottom


cdef inline Player* mover(State* game) noexcept nogil:
    return &game.players[game.seat]


cdef inline bint is_chance(const State* game) noexcept nogil:
    return game.step > OVER
