"""The phrases that tell an amount's role, as data.

Commas separate phrases, `a/b` is either word, and the longest phrase wins, so "couldn't resist" hides
"couldn't". A phrase with `_` holds only right beside an amount, which `_` stands for. `#` is a number,
and `COMMA` a comma.
"""

from .outcome_cues import OutcomeCue


class Cue(OutcomeCue):
    """Each cue is its list of phrases. An Enum's slow look-ups would cost a tenth of the reading time."""

    # Money changed hands.
    PAID = """paid, spent, bought, purchased, tipped, rented, hired, booked, ordered, grabbed, picked up,
        dropped, blew, shelled/forked/coughed out/over/up, handed, gave, donated, chipped/pitched/kicked in,
        splurged, splashed out, filled, topped up/off, refueled, refuelled, ate, drank, shared, added,
        treated myself/ourselves, couldn't resist, snagged, left with, came away/home with,
        walked away/out with, tossed, threw, had to pay/buy/get/spend/rent/replace,
        ended/wound up paying/spending/buying/getting, stayed, parked, checked in/into, settled for/on/at,
        went with, opted for, sprang for, caved, expensed, contributed, slipped, after paying/spending/buying,
        filling up, camped, slept, fed, talked him/her/them down, haggled, got it/them for, handed over,
        left with only/just, put in, stumped up, parted with, laid out, plunked/plonked down, invested, sank,
        wasted, squandered, lashed out, paying, renewed, replaced, reserved,
        had lunch/dinner/breakfast/coffee, shook on, began/started/ended/finished with a/an, celebrated with,
        did buy/pay/spend/get/order, fronted, handing over, pitched the/our/my, well spent, forking out/over,
        treating myself/ourselves, indulged in, decided on, went on/towards, signed up in/back, entered,
        registered, prepaid, ended/wound up with, agreed on/at/to _, agreed on, met at _,
        made me/us buy/pay/get/rent/take, stuffed _, scanned at, talked me/us into a/an/the,
        let it/them go for, got away with _, escaped/emerged/departed/fled with, came out with a/an,
        made off with"""
    BILLED = """charged, billed, fined, set me/us back, ran/cost me/us, sold me/us,
        stung/hit/nailed/relieved me/us, tacked on, took me/us for, out of pocket, relieved me/us, extracted,
        lightened, they took a/an, took _ off me/us, docked, dinged, soaked/clipped/got me/us for"""
    FOOTED = """paid, covered, picked up, treated, bought me/us, footed, sprang for, was/is paying,
        got the bill/check/tab, picked it/that up, insisted on paying/buying/covering, took care of,
        got that/this one, got the tab, handled, settled up/the, put it on, shouted, had to cover/pay/buy,
        got those/these/that/it, got ./!, insisted on getting, grabbed/snatched the check/bill/tab/cheque"""
    HAD = """got, had, took, caught, did, saw, visited, stopped, went, left, hit, used, needed, found, made,
        toured, watched, played, enjoyed, tried, finished, ended, started, stopping, split, picked, chose,
        put, lost, there went, collected, accounted for, refuelled, fuelled, fueled,
        capped/rounded/finished off, capped/rounded it/the/our/things, wrapped up, consisted of, attended,
        joined, required, reached"""
    PRICED = """was, were, cost, costing, came, ran, totaled, totalled, totaling, totalling, worked out,
        added up, amounted, ended up, turned out, rang up, came to, came out,
        meter/receipt/bill/pump/till/register said/read/showed, priced at"""
    PRESENT = """is, are, costs, charges, runs, it's, they're, there's, comes, goes, has, sells, starts,
        spend, pay, buy, get, be, have, sell, lists, list, needs, holds, offers, gets, takes, makes, does,
        isn't, aren't, that's, will be, comes with, measures, rises, lies, climbs, leads, continues, promises,
        claims, pays, wants, owns, drives, walks, rents, fetches, includes, stretches, sits, stands, keeps,
        fly, migrate, flows, winds, live, ask, weighs, spans, start, carries, reaches, extends, boasts,
        attracts, begins, means, expects, requires, suggests"""

    ACTED = """held, told, showed, brought, kept, felt, heard, met, read, sat, stood, knew, sent, became,
        built, wore, won, sold, let, began, fell, broke, hung, led, meant, swore, taught, woke, saw, rose,
        drew, grew, blew up, hid, sang, shot, spoke, stuck, swept, understood, seemed, looked, sounded,
        refunded, reimbursed, credited"""

    # Ground was covered.
    TRAVELLED = """drove, driven, walked, hiked, biked, cycled, rode, ridden, ran, jogged, swam, flew, flown,
        sailed, paddled, kayaked, canoed, rowed, pedaled, pedalled, skied, skated, strolled, wandered,
        trekked, traveled, travelled, covered, logged, clocked, motored, towed, hauled, trudged, marched,
        cruised, headed, continued, carried, pushed, pressed on, went, did, took, came, commuted, bussed,
        bused, ubered, taxied, scooted, scootered, rolled, coasted, freewheeled, limped, crawled, ambled,
        rambled, roamed, meandered, plodded, tramped, floated, rafted, drifted, backtracked, doubled back,
        detoured, returned, completed, finished, managed, racked up, put in/on, knocked out, made, followed,
        crossed, deadheaded, ferried, shuttled, sprinted, raced, snowshoed, hitched, hitchhiked, hopped,
        caught, climbed, descended, dragged, shuffled, staggered, wheeled, looped, added, set off/out, moved,
        hobbled, schlepped, had to drive/walk/ride/hike/go/backtrack,
        ended/wound up driving/walking/riding/doing/going, cabbed, brought me/us, got me/us, put, rattled,
        bounced, trundled, chugged, tacked, eased, nipped, popped, legged it, tootled, pootled, trotted,
        galloped, zipped, sped, steamed, glided, toured, explored, retraced, circled, lapped, scrambled,
        slogged, waded, squeezed in, got in, tallied, tracked, stopped at/after, quit at/after, got out after,
        turned back/around/round after/at, it's/has been, pushed the/a/my, journeyed, ventured, portaged,
        trailered, hitch, pulled/bounced/ran/carried/drove me/us, gave me/us a lift/ride, got a lift/ride,
        kept walking/driving/going/riding, bushwhacked, skinned, snorkeled, snorkelled, punted, poled, tubed,
        mushed, rollerbladed, clambered, traipsed, sauntered, dashed, hoofed it, carpooled, test drove it,
        did have to drive/walk/ride, crept, inched, lumbered, wound, wove, barreled, barrelled, puttered,
        pottered, sputtered"""
    WENT = """there and back, walked/drove/rode/did/hiked/ran/cycled/swam it/that/all/both,
        which/and we/i walked/drove/rode/hiked/ran/cycled/did, got there, made it there/by/in,
        drove/went/walked/rode there/over, we/i arrived, so we/i drove/walked/rode ./!/there/it,
        route/way we/i drove/went/took/walked, to get there"""
    JOURNEY = """drive, driving, walk, walking, hike, hiking, ride, riding, run, running, jog, swim, swimming,
        cycling, biking, paddle, trip, journey, leg, loop, stroll, trek, commute, detour, flight, crossing,
        cruise, lap, laps, race, return, route, stage, mileage, distance, on foot, taxi, cab, uber, lyft, bus,
        train, tram, ferry, boat, coach, subway, metro, shuttle, bike, scooter, warm - up, warmup, cooldown,
        warm up, cool down, cool - down, day #, travel, transfer, sprint, sprints, tour, outbound, home,
        portage, round trip, round - trip, road trip, day trip, lengths, repeats, intervals, tempo, kick,
        pull, drills, freestyle, on the road, driven, there and back, backstroke, breaststroke, butterfly,
        crawl, main set, hop, shuffle, drives, mileage claim/rate, minivan, minibus, rickshaw, tuk, streetcar,
        trolley, rideshare, final/last/first/next stretch/section/push, back was _, rail, boardwalk, gondola,
        funicular"""
    HEADING = """_ to/back/home/further/farther/each/out/there/along/around/round/north/south/east/west,
        _ through/into/across/via/more/over/on/up/down/uphill/downhill/upstream/downstream"""

    # Money came back, or came off.
    REFUNDED = """refund, refunds, refunded, reimbursed, rebate, cashback, cash back, credited, credit of,
        paid/gave/sent/venmoed me/us back, venmoed/zelled me/us, money/deposit back, compensation,
        got/gave it/that/them/all back, got/getting back _, repaid, got it all back,
        got every cent/penny back, they/was/were/bank reversed, sent/gave/paid/credited back, knocked back,
        back on/onto my/our/the card/account, back to my/our card/account, reversed one/it/the"""
    HELD = "deposit, refundable, bond, hold on my/our/the, _ hold"
    RETURNED = """returned, came back, took it/them back, got back, given back, released, _ back, returning,
        dropped off, fell off, lifted, come back, handed back, in full, whole lot back, sent it/them back,
        _ of it/that back, drop/fall off, dropped/fell away, disappeared, cleared, came off"""
    DISCOUNT = """minus _, less _, _ off, _ discount/coupon/voucher/credit/promo/rebate, knocked/took off _,
        discount/coupon/voucher/promo/credit of/for/was _, discount/coupon/voucher/promo/credit _, knocked _,
        discount/coupon/voucher/promo/credit : _,
        _ store/loyalty/member/student/senior discount/credit/coupon"""
    VOUCHER = "voucher, coupon, discount, promo, rebate"
    ALREADY_IN = """including, includes, included, incl, inc, inclusive, of which, after _, thanks to _,
        _ of that/which/it/those/them/this, among them, alone was/being/cost"""
    GROSS = """_ with/after/including tip/tax/taxes/fees/service, _ with/after/including the tip/tax/fees,
        _ after ./!/COMMA, _ out the door, with/after tip/tax/taxes/fees it"""
    SURCHARGE = "tip, tipped, tipping, tax, taxes, gratuity, service, vat, gst, surcharge, fee, fees"
    SHARED = """splitting, divided, went halves/dutch, # ways, evenly,
        split it/that/evenly/between/among/with/by/#, split the bill/cost/check/fare/tab/gas,
        paid/covered half, half each, between # of us, down the middle, paid/covered # ./COMMA/of,
        paid/covered my half/third/quarter/fifth/share/part/#"""
    OWN_SHARE = """my/our share/half/part/portion/cut/third/quarter/end/bit, _ from me, my _, i owed,
        mine was/came, _ for me, my piece, i put in, _ my share, to me, my # was/came, of which mine,
        my/our fifth/sixth/seventh/eighth/tenth/slice/contribution/whack"""

    # An amount is said again, or said better.
    TOTAL = """total, totals, subtotal, sub - total, totaled, totalled, totaling, totalling, altogether,
        all together, in all, all in, all up, sum, combined, that's _, makes/making _, make/makes it _, = _,
        so _, add/adds/added up, brings/bringing, so far, net, for the day/trip/week/weekend, comes to _,
        not bad for _"""
    GRAND_TOTAL = """all told, overall, grand total, all in all, tally, trip/day/running total,
        by my count/math, whole/entire day/trip/thing/weekend/week/outing/lot,
        day/trip/weekend/everything cost/came, i make it/that, the/total damage, damage was/is/:,
        by my reckoning/sums/maths/calculation, stands at, day/trip/weekend/week ran/was _, we're/i'm at _,
        i get _, for everything"""
    BREAKDOWN = ": _, ( _, - _, — _, – _, that's _"
    CORRECTED = """no wait, wait no, wait, i mean/meant, make that, scratch/strike that, correction, typo,
        oops, whoops, my bad/mistake, tell a lie, i lied, or rather, edit, hang/hold on, was/that's wrong,
        misread, misremembered, no COMMA no it/that, * _, _ *, nvm, sorry, should be/read/say, no that's,
        true/real/right/correct figure/number/distance/total/amount, got/had it/that wrong,
        other way round/around, beg your pardon, let me correct/fix, ignore that, numbers reversed, no _,
        ignore the, no COMMA that's/it/sorry/actually, no COMMA no, misreading, reading the wrong, no COMMA _,
        halved/reduced/cut/shortened/discounted/lowered to _, cut/reduced/shortened/dropped it to _,
        marked/knocked down to _, got/talked/haggled/knocked him/her/them/it down to _, transposed,
        can't be right, go with _, ok/okay fine, COMMA well COMMA _, actually _, _ COMMA rather, became _,
        shrank/shrunk/grew to _"""
    REVISED = """actually, turned/turns out, in fact, really, more like _, use that, says, shows,
        receipt/statement/app/gps/watch/strava/odometer said, ended up, double - checked, consulted,
        just found/looked, looking at the, just checked, checked the/my/again/and, in truth, makes/made it _,
        in reality, truth is, or was it, well COMMA _, it/that was only, checking/rechecking the/my,
        found the receipt/stub, looking at my, hmm/er/erm COMMA _,
        map/gps/watch/strava/odometer/app/phone/tracker/receipt/statement gives/gave, or so i/we thought"""
    EXTRA = """another _, extra/additional/further _, so that's _, there goes/went _, plus _,
        _ more/extra/later/poorer/lighter"""
    CONVERTED = """or _, that's _, is/was _, = _, ( _, / _, COMMA _, to _, as _, equals _, ie _, aka _, so _,
        - _, — _"""
    KNOWN = "the _, that _, those _, this _, these _, my _, our _, best _, all _, its _"
    AGAIN = "again, another, second, more, also, same, back, home, return"

    # How many times.
    EACH = """each, apiece, ea, pp, per person/head/ticket/adult/child/kid/guest,
        _ a piece/pop/head/person/ticket"""
    EACH_WAY = """each/per way/direction/leg, both ways/directions, in each direction, each - way,
        same distance/way/route/fare/price/road/again back/home, same back/home, same coming/going back/home,
        same on the way/return, back the same way, so was the trip/drive/way/ride/walk, same in reverse,
        same going/coming/getting back, either way, both going and, going and coming, in both directions,
        same thing coming/going/back/home, home/back/return was the same ./!/COMMA,
        same again going/coming back/home, same again on the way, same again to get,
        same to get/come/go back/home, same for the return, same again for the return,
        as much again back/home, as far back/home, as far again"""
    EACH_OF = "each of"
    EACH_DAY = "each/every day/morning/evening/night, daily, nightly, on both/all days, all # days/nights"
    REPEATED = """same again/thing/price/amount/distance/fare, ditto, likewise, doubled, twice,
        each/every time, both times, another one/round, second one/round, repeated, round two,
        both days/nights/mornings, did it/that again, same both/the/on/for, half of it/that, half back,
        _ for adults/kids/children/seniors/students, thrice, double/twice/triple that, as much again,
        few/several _, in reverse, and again, we both had/got/ordered/bought/paid, saturday and sunday,
        monday/tuesday/wednesday/thursday and tuesday/wednesday/thursday/friday"""
    ONE_WAY = "one way, one - way"
    AND_BACK = """and/n/& back, one way, one - way, and home again, drove/walked/rode/headed/came back/home,
        retraced, and home"""
    LAPS = "laps, lap, loops, lengths, circuits, repeats, reps, trips, rounds, runs, intervals, times, rides"
    PAIR = """both, me and, and me/i/myself, couple of, my wife/husband/partner/girlfriend/boyfriend,
        pair of us, the twins, and one for me/myself, one each, me n/&"""

    # A length that measures something other than the journey.
    SIZE = """_ tall/high/wide/deep/thick/above/below/underground/overhead/apart/square,
        _ of elevation/gain/climbing/climb/ascent/descent/vert/vertical/height/range/water/snow/rain/rope,
        _ of visibility/altitude/coastline/shoreline/trails/beaches/drop/fabric, _ in the air,
        _ straight up/down, _ in height/diameter/depth/elevation,
        _ elevation/gain/vert/vertical/altitude/ascent/descent,
        _ radius/range/visibility/swell/waves/wave/pool/tower/peak/summit/cliff/cliffs/drop/waterfall/wall,
        _ on the odometer/clock/dash, _ on it/her/them, _ to go/empty/spare, _ left/remaining/short, within _,
        _ marker/mark/sign/limit/warranty/service/pace, every _, _ to the/a gallon/litre/liter/tank,
        _ shy/ahead, _ on a charge/tank, _ per charge,
        _ of ash/ice/powder/shelves/cable/track/tunnels/passages/passageways/corridors/runs/pistes, _ by #,
        _ overhead, gaining/gained/gain _, gain/elevation/altitude/height/depth of _, _ in the battery/tank,
        _ remain, _ on the map, _ between us, _ of charge/battery/fuel/gas/petrol"""
    MEASURED = """elevation, altitude, height, depth, sea level, tops/topped/topping out, range, gained,
        gaining, visibility, sign, signs, signpost, stretches, spans, extends, sits, stands, rises, radius,
        wingspan, warranty, oil change, could/can see, lives, live, nearest, closest, listing, clearance,
        pace, vert, gain, sign/menu/website/tag said/says, marker, milepost, signposted,
        full route/trail/loop/path/course/circuit/length, whole route/trail/river/path/island/road,
        entire route/trail/river/path, on a charge, rated, gauge, high point, highest, brochure, ceiling,
        span, visible, good for, in sight, seen from, heard from, promised, earned, charging added,
        record is/was, shrunk, retreated, meter/gauge/dash/dashboard/display said/read/showed, groom, grooms,
        maintain, maintains, reads, fingerpost, waymarker, plaque, post/board/stone/arrow says/said/read/gave,
        milestone, next gas/petrol/fuel/town/exit/services/station, stretched, extended, salmon, whales,
        terns, butterflies, migrate, migrates, migration, tailback"""
    VERTICAL = """climbed, descended, dropped, dropping, climbing, climb, lost, losing, rose, rising, summit,
        peak, fall, falls, drop, drops, rise, rises, waterfall, tides, tide, high, top, pass, ascent, descent,
        up at/there"""
    EXPANSE = """_ of coastline/shoreline/trails/beaches/track/runs/pistes/water/tunnels, _ on it/her/them,
        _ underground"""
    EXTENT = """_ long/off/distant/offshore, _ in length, _ end to end, _ from where, _ across ./COMMA/and,
        goes/carries/continues on, runs/stretches for _, run/runs/stretch/stretches/go/goes on for _,
        run/extend/extends for _"""
    AWAY = "_ away/from"
    PART = """at/by _, _ in COMMA, _ into the, _ before, _ of that/which/it/those/them/this,
        the/that/those first/last/final/middle _, _ of the way, . for _, _ in we/i"""
    BOUND = """under _, over _, less/more/fewer than _, at least/most _, up to _, between _, upwards of _,
        _ or so/more/less, _ ish/max/tops, maybe _, probably _, north/south of _, from _"""

    # Grammar.
    WRITER = "i, we, i've, we've"
    OTHERS = """he, she, dad, mom, mum, brother, sister, friend, friends, buddy, boss, company, client, uncle,
        aunt, grandma, grandpa, parents, cousin, neighbor, neighbour, guy, someone, somebody, coworker,
        colleague, roommate, employer, insurance, work, father, mother, couple, others, people, they, girls,
        guys, man, woman, lady, fellow, bloke, kid, owner, vendor, seller, driver, mechanic, winner, winners,
        team, colleagues, parent, in - laws, everyone, everybody, some, locals, tourists, who, wife, husband,
        partner, son, daughter, boyfriend, girlfriend, host, manager, firm, agency, stranger, niece, nephew,
        kids, children, sister - in - law, stepdad, gran, nan, nana, granddad, grandad, grandmother,
        grandfather, mate, flatmate, runners, cyclists, racers, pilgrims, hikers, walkers, strangers, dog,
        mates, buddies, teammates, pros, seatmate, passenger, bartender, waiter, waitress, clerk, ranger,
        classmate, teammate, housemate, bunkmate, boy, girl, gentleman, teenager, group, crowd,
        father/mother/brother/sister/son/daughter - in - law, table next/beside/behind"""
    TURN = "but, so, then, though, although, however, yet, afterwards, until, before, after that, except"
    CONTRAST = "but, so, though, although, however, except"
    ASKING = "what, what's, how much/far/many, what did, far did, much did"
    LINK = "and, plus, while, whereas, n"
    ASIDE = "which, where, because, bc, cuz, cause, since, who, cos, coz"
    NEGATED = """not, never, don't, doesn't, wasn't, weren't, isn't, aren't, couldn't, can't, won't, didn't,
        haven't, hadn't, nobody, neither, could, should, owe, owes, owed"""
    # These only hide shorter phrases.
    HARMLESS = """not bad/cheap, no regrets/wonder/joke/kidding, can't complain/wait/believe,
        didn't mind/care, don't judge/ask/regret/tell, not to mention, why not, not gonna/going to lie,
        if you're curious/wondering, if i'm honest, can/could/would/will you, thank you, mind you, you know,
        so much/many/good/that, or so, at least, budget hotel/motel/airline/room/inn, hot dog, half day,
        half marathon, half - day, gluten free, duty free, credit card, would recommend/do/go/wait,
        banana split, i'd say, if that, last night, rest stop, parking lot, to be fair/honest/clear,
        the usual, as usual, free transfer, nothing to it, added/adds up to _, over the _,
        counting/including both ways/directions, as follows, couldn't say no,
        hadn't planned/expected/budgeted, didn't plan/expect/budget, didn't have cash/change,
        almost/nearly forgot, don't forget, should mention/add, _ off - season/peak, _ off season/peak,
        would not/never recommend, wouldn't recommend, had declined/refused,
        handed/handing/forked/forking over _, wish i/we hadn't, never should have, shouldn't have,
        couldn't/can't avoid/skip/refuse/dodge, i'd/we'd/would have paid/given anything, _ off me/us,
        a really, first/second/third/fourth/fifth/next/last/final day was/ran _,
        before/until he/she/they would, would let me/us, savings account, please ignore, off - site, off site,
        never went over/above, never discuss/mention, over a/an _, second - hand, for both days/nights,
        <length> ceiling, nobody warned/told me/us, checked my/the bag/bags/coat/luggage/suitcase"""
