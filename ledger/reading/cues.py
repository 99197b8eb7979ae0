"""Every word that the story reader knows, as data.

Commas separate phrases, `a/b` is either word, and the longest phrase wins, so "couldn't resist" hides
"couldn't". A phrase with `_` holds only right beside an amount, which `_` stands for. `#` is a number.
"""

from enum import StrEnum


class Cue(StrEnum):
    # Money changed hands.
    PAID = """paid, spent, bought, purchased, tipped, rented, hired, booked, ordered, grabbed, picked up,
        dropped, blew, shelled/forked/coughed out/over/up, handed, gave, donated, chipped/pitched/kicked in,
        charged, billed, fined, set me/us back, ran/cost me/us, splurged, splashed out, filled, topped up/off,
        refueled, refuelled, ate, drank, shared, added, treated myself/ourselves, couldn't resist, snagged,
        sold me/us, left/out with, came away/home with, tossed, threw in, put, had/got to pay/buy/get/spend,
        ended/wound up paying/spending/buying/getting, paying, spending, buying, stayed, parked, checked in,
        settled for/on, went with/for, opted for, sprang for, caved, expensed, contributed, owed, slipped"""
    HAD = """got, had, took, caught, did, saw, visited, stopped, went, left, hit, used, needed, found, made,
        toured, watched, played, enjoyed, tried, finished, ended, started"""
    PRICED = """was, were, cost, costing, came, ran, totaled, totalled, totaling, totalling, worked out,
        added up, amounted, ended up, turned out, rang up"""
    PRESENT = """is, are, costs, charges, runs, it's, they're, there's, comes, goes, has, sells, starts,
        spend, pay, buy, get, be"""
    PRICE_TAG = "for _, at _, plus _, + _, another _, of _, with _, @ _, _ for/on/in/to/at, _ later/poorer"

    # Ground was covered.
    TRAVELLED = """drove, driven, walked, hiked, biked, cycled, rode, ridden, ran, jogged, swam, flew, flown,
        sailed, paddled, kayaked, canoed, rowed, pedaled, pedalled, skied, skated, strolled, wandered,
        trekked, traveled, travelled, covered, logged, clocked, motored, towed, hauled, trudged, marched,
        cruised, headed, continued, carried, pushed on, pressed on, went, did, took, came, commuted, bussed,
        bused, ubered, taxied, scooted, scootered, rolled, coasted, freewheeled, limped, crawled, ambled,
        rambled, roamed, meandered, plodded, tramped, floated, rafted, drifted, backtracked, doubled back,
        detoured, returned, completed, finished, managed, racked up, put in/on, knocked out, made, followed,
        crossed, deadheaded, ferried, shuttled, sprinted, raced, snowshoed, hitched, hitchhiked, hopped,
        caught, climbed, descended, dragged, shuffled, staggered, wheeled, looped, added, turned, set off/out,
        moved"""
    JOURNEY = """drive, driving, walk, walking, hike, hiking, ride, riding, run, running, jog, swim, swimming,
        cycling, biking, paddle, trip, journey, leg, loop, stroll, trek, commute, detour, flight, crossing,
        cruise, lap, laps, race, return, route, stage, mileage, distance, on foot, taxi, cab, uber, lyft, bus,
        train, tram, ferry, boat, coach, subway, metro, shuttle, bike, scooter, warm - up, warmup, cooldown,
        day #, travel, transfer, sprint, sprints, tour, outbound, home, _ to/back/home/further/farther/each,
        _ out/there/along/around/round/north/south/east/west/through/into/across/via/more"""
    HEIGHT_VERB = (
        "climbed, descended, dropped, dropping, climbing, gained, gaining, lost, losing, rose, rising"
    )

    # Money did not change hands, or ground was not covered.
    QUOTED = """quoted, quote, quotes, quoting, wanted/wants/want _, wanted, asking, asked _, advertised,
        advertising, advertises, listed, priced, offered, offering, offers, estimate, estimated,
        tried to sell/charge, trying to sell/charge, selling, demanded, price tag, sticker price, list price,
        charging, surging, surged, going/goes/go/went/sells/sell/sold/retails/retail for _,
        started/starts/start/starting at _, price of _, opened at _, showing _"""
    ADMIRED = """tried on, looked/looking/stared at, admired, eyed, eyeing, eyeballed, fell in love with,
        drooled over, browsed, test drove, window shopped/shopping, tempted, walked/drove past, spotted"""
    SKIPPED = """skipped, skip, skipping, passed on/up, declined, avoided, avoid, avoiding, dodged, dodge,
        refused, resisted, turned down, said no to, decided against, opted out, ditched, scrapped, bailed on,
        talked myself/me/us/him/her out of, missed, gave up on, ruled out, nixed, balked, waived, forwent"""
    UNDONE = """didn't/not/never go/buy/bother/pay/do/take/get/book/stay/sail/run/happen/bite/ride/make/try,
        never went/bought/paid/did/took/made/got/booked/happened"""
    NEGATED = """not, never, didn't, don't, doesn't, wasn't, weren't, isn't, aren't, couldn't, can't, won't,
        wouldn't, haven't, hadn't, no way, without, nobody, neither"""
    SUPPOSED = """would, would've, could, could've, should, should've, might, if, unless, almost, nearly,
        wish, i'd, we'd, it'd, that'd, you'd, they'd, otherwise, can, you"""
    PLANNED = """plan, plans, planned, planning, meant to, supposed to, was/were/am/are/i'm/we're going to,
        gonna, intended, hoped, hoping, hope, thinking, thought about/of, considered, considering, debated,
        wanted/want to, expected, expecting, expect, figured, aiming, aimed, goal, target of/was/is,
        scheduled, originally, saving up/for, training for, looking for, need/find a/an, want, idea was,
        projected"""
    FUTURE = """tomorrow, next time/week/weekend/month/year/summer/spring/fall/winter/trip, will, i'll, we'll,
        it'll, that'll, someday, upcoming, to do, wishlist, wish list, still to, yet to"""
    ELSEWHEN = """last year/time/summer/winter/visit, years ago, year ago, used to, usually, normally,
        typically, regularly, usual price, regular/normal/full/original price, back home, back in #/the,
        as a kid, elsewhere, anywhere else, at home, for comparison/reference/context, on average, record"""
    BUDGET = """budget, budgeted, budgeting, limit, allowance, per diem, set aside, told/promised myself,
        allowed myself/ourselves, spending money, capped, cap of/was/is, no more than _, keep it under _"""
    NOT_SPENDING = """withdrew, withdraw, withdrawal, atm, exchanged, took/pulled/got out _, changed _, won,
        winnings, earned, earn, earns, salary, paycheck, wage, wages, income, prize, jackpot, raised, balance,
        saved, saving, savings, saves, save, valued, appraised, net worth, mortgage,
        in my wallet/pocket/account, in the bank, gave/handed/lent/owes/tipped me/us, sold my/our, borrowed,
        revenue, profit, found _, made _, worth _, brought _, started with _, had _, carrying _, paid with _,
        broke _, _ left/remaining, _ change, _ in change/winnings/savings, _ to spare/spend, _ value,
        _ cheaper/less/short, _ under/over budget, _ more than, _ minimum, _ leftover,
        up/down/over/under by _, _ bill for"""
    REPLACED = """instead of _, rather than _, down/reduced/discounted/up from _, not _, versus/vs _, than _,
        compared to/with _, originally _, normally _, usually _, regularly _, reg _, retail _, rrp _, msrp _,
        instead of, rather than, as opposed to, goes/go/jumps/rises/doubles up/to, beats, in place of"""
    MISTAKEN = """thought, wrote, said, told you, guessed, assumed, remembered, typed, noted, put down,
        had it as/at/down"""
    DECLINED = """skipped, passed on, hard pass, we/i passed, no thanks/thank, nope, nah, no way, lol no,
        so no, said/saying no, declined, refused, walked away/out/off, put it/them/that back/down/right,
        left it/them, too much/pricey/expensive/steep/rich/far, forget it/that, not happening/worth/today,
        decided against/not, closed, sold out, fully booked, cancelled, canceled, called off, rained out,
        next time, kept walking/driving/going, moved on, gave it a miss, bailed, chickened out, instead,
        resisted, waived, turned it/them/him/her down, thought better, stayed on the shelf/rack, yeah right,
        just looked, talked him/her/them down, haggled, bargained, negotiated, a warning, let me/us off/in"""
    ACCEPTED = """paid, took it/that, bought it/them/one, booked it, went for it, did it, anyway, anyways,
        worth it/every, said yes, caved, gave in, agreed, coughed up, no choice, handed it over"""
    TREATED = """covered, covering, covers, comped, on the house/company, his/her/their treat, treated me/us,
        picked up the tab/bill/check/cheque, paid by/for by, insisted, wouldn't let me/us pay, gift card/from,
        company card, with points/miles, on him/her/them, not mine, not my money, own way, footed, a gift"""
    FREE = "free, no charge, complimentary"

    # Money came back, or came off.
    REFUNDED = """refund, refunds, refunded, reimbursed, reimbursement, rebate, cashback, cash back, credited,
        credit of, paid/gave/sent/venmoed me/us back, venmoed/zelled me/us, money/deposit back, refundable,
        compensation, got/gave it/that/them back, got/getting back _, reversed, repaid, store credit"""
    RETURNED = "returned, came back, took it/them back, got back, given back, released, _ back"
    DISCOUNT = """minus _, less _, _ off, _ discount/coupon/voucher/credit/promo/rebate, knocked/took off _,
        discount/coupon/voucher/promo/credit of/for/was _, discount/coupon/voucher/promo _"""
    ALREADY_IN = """including, includes, included, incl, inc, inclusive, of which, after _, thanks to _,
        _ of that/which/it/those/them/this, among them"""
    SURCHARGE = "tip, tipped, tax, taxes, gratuity, service, vat, gst, surcharge, fee, fees"
    ON_TOP = "plus, +, on top, added, tipped, left, extra, before, and, then, another"
    SHARED = """split, splitting, divided, went halves/dutch, halved, between us, between/among the # of us,
        # ways, evenly"""
    OWN_SHARE = "my/our share/half/part/portion/cut/third/quarter/end/bit"
    HALF = "half, halves, dutch"

    # An amount is said again, or said better.
    TOTAL = """total, totals, subtotal, sub - total, totaled, totalled, totaling, totalling, all told,
        altogether, all together, in all, all in, all up, overall, sum, combined, tally, damage was/is,
        in sum, whole/entire day/trip/thing/weekend/week/outing/lot/night/evening,
        for the day/trip/week/weekend, add/adds/added up, that's _, makes/making _, make it _, = _,
        comes to _, brings/bringing, so far, net, day/trip/weekend/everything cost/came, so _"""
    CORRECTED = """no wait, wait no, wait, i mean/meant, actually, sorry, make that, scratch/strike that,
        correction, typo, oops, whoops, my bad/mistake, tell a lie, i lied, or rather, edit, update,
        hang/hold on, receipt/statement/app/gps/map/watch/strava/stub says/shows/said/showed,
        turned/turns out, in fact, was wrong, misread, misremembered, checked, no , no it, really _, * _, _ *,
        more like _, use that, nvm"""
    CONVERTED = "or _, that's _, is/was _, = _, ( _, / _, , _, to _, as _, equals _, ie _, aka _, so _, - _"
    KNOWN = "the _, that _, those _, this _, these _, my _, our _, best _, all _, its _"
    AGAIN = "again, another, second, more, also, too, same, back, home, return"
    REPEATED = """same again/thing/price/amount/distance/way/route/fare/back/home/for/on/the/coming/in, ditto,
        the same, retraced, likewise, each/every day/night/morning/evening/time, daily, nightly, double,
        doubled, both days/nights/times/mornings, another one/round, second one/round, repeated, round two"""

    # How many times.
    EACH = (
        "each, apiece, ea, pp, a piece/pop/head/person/ticket, per person/head/ticket/adult/child/kid/guest"
    )
    EACH_WAY = """each/per way/direction/leg, both ways/directions, in each direction, each - way,
        same distance/way/route/fare/price/again back/home, same back/home, same coming/going back/home,
        same on the way/return, back the same way, retraced"""
    ONE_WAY = "one way, one - way, away"
    AND_BACK = "and/n/& back, round trip, round - trip, roundtrip, and home again"
    TIMES = "x, ×, *, times, @"
    LAPS = "laps, lap, loops, lengths, circuits, repeats, reps, trips, rounds, runs, intervals, times"
    PAIR = (
        """both, me and, and me/i/myself, couple of, pair of, my wife/husband/partner/girlfriend/boyfriend"""
    )
    PARTY = "# of us, family/party/group/table of #, # people/adults/guests/friends/persons"

    # A length that measures something other than the journey.
    SIZE = """_ tall/high/wide/deep/thick/above/below/underground/overhead/offshore/apart/square,
        _ of elevation/gain/climbing/climb/ascent/descent/vert/vertical/height/range/water/snow/rain/rope,
        _ of visibility/altitude/coastline/shoreline/trails/beaches/drop/fabric, _ in the air,
        _ straight up/down, _ in height/length/diameter/depth/elevation,
        _ elevation/gain/vert/vertical/altitude/ascent/descent,
        _ radius/range/visibility/swell/waves/wave/pool/tower/peak/summit/cliff/cliffs/drop/waterfall/wall,
        _ on the odometer/clock/dash, _ on it/her, _ to go/empty/spare, _ left/remaining/short, _ per,
        within _, _ marker/mark/sign/limit/warranty/service/pace, every _, _ to the/a gallon/litre/liter,
        _ shy/ahead"""
    MEASURED = """elevation, altitude, height, depth, sea level, summit, peak, tops/topped/topping out, range,
        odometer, odo, visibility, sign, signs, signpost, stretches, spans, extends, sits, stands, rises,
        towers, tall, radius, wingspan, warranty, oil change, could/can see, lives, live, located, nearest,
        closest, listing, marked, clearance, pace, vert, gain"""
    EXTENT = "_ long/away/off/distant, _ from, _ in length, _ end to end"
    PART = """the/that/those first/last/final/middle _, first/last/final _, at/by _, _ in , _ into the,
        _ before, after _"""
    BOUND = """under _, over _, less/more/fewer than _, at least/most _, up to _, between _, upwards of _,
        _ or so/more/less, _ plus/ish/max/tops, maybe _, probably _, _ or, _ +"""

    # Grammar.
    WRITER = "i, we, i've, we've, me, us, myself, ourselves"
    OTHERS = """he, she, dad, mom, mum, brother, sister, friend, friends, buddy, boss, company, client, uncle,
        aunt, grandma, grandpa, parents, cousin, neighbor, neighbour, guy, someone, somebody, coworker,
        colleague, roommate, employer, insurance, work, father, mother, wife, husband, partner, son,
        daughter"""
    JOINED_US = "to meet/join/see/visit us/me, met/joined us/me"
    TURN = "but, so, then, though, although, however, yet, instead, afterwards, until, before, after that"
    LINK = "and, plus, while, whereas, n"
    ASIDE = "which, where, because, bc, cuz, cause, since, except, who"
    HARMLESS = """not bad/cheap/counting the, no regrets/wonder/joke/kidding, can't complain/wait/believe,
        didn't mind/care, don't judge/ask/regret/tell, not to mention, why not, not gonna/going to lie,
        if you're curious/wondering, if i'm honest, can/could/would/will you, thank you, thanks to, mind you,
        you know, so much/many/good/that, or so, at least, budget hotel/motel/airline/room/inn, hot dog,
        road trip, day trip, half day, half marathon, half - day, gluten free, duty free, toll free,
        credit card, would recommend/do/go/wait, banana split, i'd say, if that, last night, rest stop,
        parking lot"""


HEDGES = """about around roughly approximately approx like just only almost nearly some exactly maybe probably
    a an the another whopping mere cool good solid full whole extra further additional ~ ≈ total grand"""
"""Words that may stand between a cue and its amount."""

SMALL_WORDS = """a an the and or but so of to in on at for from with by as into onto out up down off over
    about around round roughly approximately like just only almost nearly some exactly i we me us my our you
    your he she him her his they them their it its it's this that that's these those there here which where
    who what when while then than also too very really pretty quite be been being am is are was were have has
    do does another each per more all both not no yes ok okay lol um uh well oh finally first next last later
    after before afterwards today yesterday tonight morning afternoon evening again back home along through
    across total plus extra whole one way because since if how much many i'm i've we've i'd we'd there's still
    even mere whopping further additional own other same apiece myself ourselves please can during near via x
    including until between without instead actually now once twice past toward towards worth pp ea am pm"""
"""Words that never name what an amount was for."""

GOODS = """accommodation admission adult airbnb airfare ale aquarium arcade attraction b&b bag bagel baggage
    bait bakery ballgame bar barbecue bbq bed beer beverage bike bill boat book booze bottle bowling bread
    breakfast brewery bridge brunch buffet bunk burger burrito bus cab cabin cable cafe café cake camp
    campground camping campsite candy canoe cappuccino car castle cathedral charge charger charging check
    cheese child chip chocolate cider cinema class club coach cocktail coffee coke concert condo cone cookie
    copy cost cottage course cover cream crepe croissant cruise curry deli dessert diesel diner dinner dog
    donation donut dorm doughnut drink dumpling entrance entry espresso exhibit expense fair falafel fare fee
    ferry festival fill fillup film fine firewood fish flight flower food fries fruit fuel funicular gallery
    game garage garden gas gasoline gear gelato gift golf gondola gratuity groceries grocery guesthouse guide
    gyro hat helmet hire hoodie hostel hotdog hotel house hut ice inn insurance jacket jeep juice kayak kebab
    kid latte laundry lemonade lesson license lift locker lodge lodging luggage lunch lyft magnet map
    margarita market massage matinee meal medicine merch meter metro milkshake motel movie muffin mug museum
    nacho night noodle oil oyster pad pancake park parking pass pasta pastry permit petrol pharmacy photo
    picnic pie pint pitch pizza plate popcorn postage postcard poster pretzel print program pub ramen receipt
    registration rental repair reservation resort restaurant ride rideshare roll room round salad sandwich
    sausage scone scoop scooter seafood seat service shirt shoe shop shopping show shower shuttle site skate
    ski slice smoothie snack sock soda soup souvenir spa stay steak sticker store subway sunscreen supper
    supplies surcharge sushi sweater tab taco takeaway takeout tank tapas tasting tax taxi tea tent theater
    theatre ticket tip tire toll tour tow toy train tram transit transport treat tube tuk tyre uber umbrella
    valet van visa waffle wash water wifi wine wing wristband zoo"""
"""Things that people pay for on a trip, in the singular."""

VAGUE_GOODS = "ticket admission entry entrance fee fare bill tab pass cost seat"
"""Labels that read better with the place before them: "zoo tickets"."""

RATE_UNITS = {
    "night": "night nights nt nightly",
    "day": "day days daily morning mornings evening evenings",
    "hour": "hour hours hr hrs h",
    "minute": "minute minutes min mins",
    "week": "week weeks wk weekend",
    "month": "month months mo",
    "year": "year years yr",
    "gallon": "gallon gallons gal",
    "liter": "liter liters litre litres l",
    "kilowatt_hour": "kwh kilowatt_hour",
    "pound": "pound pounds lb lbs",
    "kilogram": "kilogram kilograms kilo kilos kg",
    "mile": "mile miles mi",
    "kilometer": "kilometer kilometers kilometre kilometres km",
    "person": "person people persons head adult adults guest guests us",
}
"""What a price may be per, with its spellings."""
