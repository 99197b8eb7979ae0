"""The phrases that tell an amount's role, as data.

Commas separate phrases, `a/b` is either word, and the longest phrase wins, so "couldn't resist" hides
"couldn't". A phrase with `_` holds only right beside an amount, which `_` stands for. `#` is a number,
and `COMMA` a comma.
"""


class Cue:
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
        registered, prepaid, ended/wound up with"""
    BILLED = """charged, billed, fined, set me/us back, ran/cost me/us, sold me/us,
        stung/hit/nailed/relieved me/us, tacked on, took me/us for, out of pocket, relieved me/us, extracted,
        lightened, they took a/an"""
    FOOTED = """paid, covered, picked up, treated, bought me/us, footed, sprang for, was/is paying,
        got the bill/check/tab, picked it/that up, insisted on paying/buying/covering, took care of,
        got that/this one, got the tab, handled, settled up/the, put it on, shouted, had to cover/pay/buy,
        got those/these/that/it, got ./!, insisted on getting"""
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
        attracts, begins"""

    ACTED = """held, told, showed, brought, kept, felt, heard, met, read, sat, stood, knew, sent, became,
        built, wore, won, sold, let, began, fell, broke, hung, led, meant, swore, taught, woke, saw, rose,
        drew, grew, blew up, hid, sang, shot, spoke, stuck, swept, understood, seemed, looked, sounded"""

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
        turned back/around/round after/at, it's/has been, pushed the/a/my, journeyed, ventured"""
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
        crawl, main set, hop, shuffle, drives, mileage claim/rate"""
    HEADING = """_ to/back/home/further/farther/each/out/there/along/around/round/north/south/east/west,
        _ through/into/across/via/more/over/on/up/down/uphill/downhill/upstream/downstream"""

    # Money did not change hands, or ground was not covered.
    QUOTED = """quoted, quote, quotes, quoting, wanted/wants/want/asked/asks _, asking, advertised,
        advertising, advertises, listed, priced, offered, offering, offers, estimate, estimated, demanded,
        tried/trying to sell/charge, selling, price tag, sticker/list/asking price, was/were/is/are charging,
        surging, surged, going/goes/go/sells/sell/retails/retail for _, started/starts/start/starting at _,
        opened at _, showing _, marked _, tagged _, sign/menu/website/tag said/says, asked/asks/asking for,
        first/opening/starting/initial price/offer/bid/quote, bid, flogging, hawking, touting, peddling,
        pushing, upsell, suggested, recommended, showed me/us, website/app/site/ad showed, lists, sell, sells,
        on sale for/at, for sale, on offer, available, went for _, sold for _, valued, would do/take it/me/us,
        tried to get/talk/upsell, tried for, opened with, opened at, started at _, began at _,
        was/were going for, cheapest, saw _, minimum, try for, hold _, _ hold, ask _, talk me/us into,
        put a hold, offer of, got/came/went down to _, dropped to _, tout, touts, scalper, scalpers, pinged,
        started the bidding, named a price, warned of/that, start around/from _, starts around/from _,
        proposed, offer me/us, wanted/wants me/us to pay"""
    ADMIRED = """tried on, looked/looking/stared at, admired, eyed, eyeing, eyeballed, fell in love with,
        drooled over, browsed, test drove, window shopped/shopping, tempted, walked/drove past, spotted, held,
        noticed, pointed at/out, coveted, gawked at, lusted after, dreamed of/about, priced up/out,
        fell in love, fell for, looked into/up, checked out a/an/some, stroked, picked up and put,
        flirted with,
        told/telling me/us about, ogled, inspected, heart set on, eye on, had my/our eye/heart on, on display,
        in the window, longed for, pined for, wished for, saw a/an _, passed a/an _, lobbied, begged,
        campaigned, pleaded, pestered, steered me/us, brought out, dangled, dreaming of/about, wheeled out,
        put down, wanted, wants"""
    SKIPPED = """skipped, skip, passed on/up, declined, avoided, avoid, avoiding, dodged, dodge, refused,
        resisted, turned down, said no to, decided against/not, opted out, ditched, scrapped, bailed on,
        talked myself/me/us/him/her out of, gave up on, ruled out, nixed, balked, waived, forwent, cancelled,
        canceled, almost/nearly bought/paid/booked/got/took/spent/did/went/drove/ordered/rented/signed/walked,
        rather than, instead of, without paying/spending/buying,
        never went/bought/paid/did/took/made/got/booked/drove,
        didn't/not/never go/buy/bother/pay/do/take/get/book/ride,
        didn't/not/never spend/drive/walk/hike/rent/order/paying/spending,
        couldn't/can't justify/afford/face/stomach, didn't have/need/want to, wasn't/weren't going/about to,
        no way, did not go/buy/bother/pay/do/take/get/book/ride/spend/drive/walk/hike/rent/order,
        skipping the/a, before i'd/we'd/i/we paid/spent/bought/booked,
        didn't/not/never shell/fork/splurge/tip/hire/purchase/cough/drop/blow/need/use/run/cycle/swim,
        nobody was paying/buying, talked myself/me/us/him/her/them out of, out of buying, held off,
        steered clear, waved off, ignored, snubbed, shunned, bypassed, cut out, abandoned, walked away from,
        backed out, no # was paying, chickened out, drew the line, flinched, vetoed, scrubbed, opted against,
        ran out of time, no time for, never made it, live/do without, thought better of, baulked, recoiled,
        blanched, scratched, shelved, postponed, put off, called off, missed out on, said goodbye to,
        resist buying, gave the/it a miss, a miss, resist"""
    SUPPOSED = """would, would've, could have, could've, should have, should've, might, if, unless,
        i'd/we'd have, it'd, that'd, you'd, they'd, otherwise, wish i/we/i'd/we'd,
        can/could be rented/hired/booked/had/bought, wouldn't have"""
    PLANNED = """plan, plans, planned, planning, meant to, supposed to, was/were/am/are/i'm/we're going to,
        gonna, intended, hoped, hoping, hope, thinking, thought about/of, considered, considering, debated,
        wanted/want to, expected, expecting, expect, figured, aiming, aimed, goal, target of/was/is,
        scheduled, saving up/for, training for, looking for, need/find a/an, want, idea was, projected,
        talked about, set out to, idea had been, had intended, intention, due to _, had meant, plan a,
        on the schedule/plan/itinerary/calendar, itinerary, called for, had in mind, toyed with, was/were to,
        hoping to, set out for, signed up for, thought hard/long, dreading, dreaded, braced, bracing, feared,
        afraid, worried, was/were down as, pencilled, penciled, prescribed"""
    FUTURE = """tomorrow, next time/week/weekend/month/year/summer/spring/fall/winter/trip, will, i'll, we'll,
        it'll, that'll, someday, upcoming, wishlist, wish list, still to/have/need/owe, yet to,
        next monday/tuesday/wednesday/thursday/friday/saturday/sunday"""
    ELSEWHEN = """last year/year's/time/summer/winter/visit, years ago, year ago, used to, usually, normally,
        typically, regularly, regular/normal/full/original price, originally, back in #, as a kid, elsewhere,
        anywhere else, for comparison/reference/context, on average, last trip/season, in the old,
        once cost/was/paid, back then, when i/we was/were, previous year/visit/trip, in those days,
        years back, in my day, decades ago, last week/month, averaged/averaging/average _, average of _,
        longest before, previous best/longest/record, when it opened, personal best was"""
    NOW = "this year/time/trip/visit, today, now, tonight, yesterday"
    BUDGET = """budget, budgeted, budgeting, limit, allowance, per diem, set aside, told/promised myself,
        allowed/gave myself/ourselves, spending money, capped, no more than _, keep it/things under _,
        allow/give myself/ourselves, challenge was/is, aim/goal/rule was/is, stay/keep/come under, to spend,
        set myself/ourselves, swore, ceiling, promised not, kitty, spend no more, agreed to spend,
        cap of/was/is, earmarked, went in with _, to play with, to last, self - imposed, vowed, resolved,
        put aside, allowed _"""
    NOT_SPENDING = """withdrew, withdraw, withdrawal, exchanged, took/pulled/got out _, changed _, won _,
        winnings, earned, earn, earns, salary, paycheck, wage, wages, income, prize, jackpot, raised, balance,
        valued, appraised, net worth, in my/our wallet/pocket/account, in the bank,
        gave/handed/lent/owes/tipped/paid me/us, sold my/our, borrowed, revenue, profit, found _, made _,
        worth _, brought _, started with _, carrying _, paid with _, broke _, _ left/remaining, _ change,
        _ in change/winnings/savings, _ to spare/spend, _ value, _ minimum, _ leftover,
        up/down/over/under by _, _ from/at the/an atm, took home _, takes home _, won, winner, winners,
        first prize, grossed, purse, reward, stipend, scholarship, rent is, damages, sued, lawsuit, to build,
        to restore, donations, fundraiser, sponsorship, takings, sales, in tips,
        _ in tips/sales/donations/prizes, came home with _, left with _, still had _, have _,
        _ cheaper/short/prize/jackpot, had _, slipped me/us, pre - authorised/authorized, fetched,
        came/arrived with _, left/leaves/leaving me/us _, left/leaves/leaving me/us with _, sold _,
        _ under/over ./!/COMMA/budget/my/our/and/but/so"""
    REPLACED = """instead of _, rather than _, down/reduced/discounted/up from _, not _, versus/vs _, than _,
        compared to/with _, originally _, normally _, usually _, regularly _, reg _, retail _, rrp _, msrp _,
        opposed to _, goes/go/jumps/rises/doubles up/to _, goes/go up to _, beats _, usual _, planned _,
        wasn't _, _ more/less/further/farther/longer/shorter/cheaper than, since _, felt/feels like _,
        _ as the crow, _ for the year/season, half/twice/double what _, <length> of _, <length> out of _"""
    SAVED = "saved, saving, savings, saves, save, never spent, _ we/i saved"
    SAID = """says, said, say, saying, claims, claimed, promises, reckons, reckoned, told me/us,
        telling me/us, according to, apparently, supposedly, brochure, guidebook, website, ad, advert, online,
        heard, read, mention, mentions, informed, announced, declared, calls it, boasts, warned, warns,
        was told, insists"""
    MISTAKEN = """thought, wrote, told you, guessed, assumed, remembered, typed, noted, had it as/at/down,
        had down, had down as, diary/notes/notebook says/say/said, logged it, thought it,
        said earlier/before/above, have sworn, told everyone/everybody/people, claimed, reckoned it,
        had this/that as/at/down, had it/this/that down as"""
    DECLINED = """skipped it/that/them/those, passed on it/that/them, hard pass, we/i passed, no thanks/thank,
        nope, nah, no way, lol no, said/saying no, declined, walked away/out/off, so skipped/passed,
        put it/them/that back/down/right, left it/them, forget it/that, not happening, decided against/not,
        kept walking/driving/going, gave it/that a miss, bailed, chickened out, resisted, waived,
        turned it/them/him/her/that down, thought better, stayed on the shelf/rack, yeah right, just looked,
        didn't/not/never go/buy/bother/pay/do/take/get/book/ride/bite/sail/happen,
        never went/bought/paid/did/took, not bought/taken/paid/purchased/used/booked/charged, absolutely not,
        we/i laughed, skipped ./!, passed ./!,
        did/do not do/get/go/buy/take/book/bother/pay/ride/want/need/order, didn't want/need/order, jog on,
        no chance, not a chance, as if, dream on, pass on that, slept through, ignoring, ignored,
        pulled/dragged away, can wait, still there/in the, politely, never spent, not spent,
        gave that/it a pass, not for me/us, let it go, walked on, moved along, took a photo/picture,
        sat it/that out, opted out, not this time, maybe next, some other, another time/year/day,
        couldn't justify/afford, can't justify/afford, no deal, didn't use, not worth, said no thanks,
        turned around, did without, went without, passed on, haven't booked/paid/bought, isn't allowed,
        nothing has/was, we/i refused, didn't ./!, did not ./!, said no, admired it/them from,
        from the outside/pavement/street/road/sidewalk, stayed outside, didn't/not go in/up,
        back on the shelf/rack/hook/hanger/table/rail, so no ./!/COMMA/thanks, stayed there/behind/put,
        stayed on/in the shop/store/window/shelf, nothing has/was been, lmao/haha/ha/um/uh/hell/yeah no,
        yeah nah, did not tempt, didn't tempt, not tempted, nobody got/went/did/wanted/bothered,
        someone/somebody else got/took/grabbed, did it myself/ourselves, we/i ignored,
        on the shelf/rack/hanger, waved it/that/him/her off/away, waved off/away, long gone, all gone,
        was/were full, not running, wasn't running, which COMMA no, held firm, didn't stretch,
        out of my/our league/budget/range/price, beyond me/us/my/our, not that keen/desperate, didn't fancy,
        could wait, we/i could live/do without, did nothing of, no takers, put paid, thanks but,
        wouldn't have, not a hope, was/were/got cancelled/canceled,
        never happened/appeared/materialised/materialized/came/charged, regret not,
        not taking/buying/getting/doing it,
        and lost, left it/that to, left to others, a lot to/for, too much to/for,
        seemed/felt unnecessary/excessive/silly/pointless, skipped ), stayed where, let me/us off,
        but/so i/we had/brought/used my/our own, COMMA no ./!, have to wait, was/were/it shut for/when,
        as it closed, with/just/only/got a warning, i/we did not COMMA, i/we didn't COMMA"""
    SETBACK = """closed, sold out, fully booked, cancelled, canceled, called off, rained out, next time,
        skipped, moved on, talked him/her/them down, haggled, bargained, negotiated,
        so we/i walked/took/went/parked/stayed/drove/just/found/ate/brought/packed/made/got, so walked/took,
        so we/i looked/watched/stood/ended/settled/caught/used/rode/cycled/hiked,
        so we/i did/bought/had/chose/camped/slept/booked/rented,
        so we/i climbed/shared/split/cooked/carried/skipped/left, so parked/went/got/stayed, pricey, steep,
        ridiculous, insane, outrageous, absurd, strike, fogged, for nothing,
        so we/i admired/enjoyed/viewed/decided/gave/opted/sat/waited/turned/kept/contented/peered,
        so we/i just, was/were/it shut, which is why, hence, that's why, so it/they stayed/remains/remained,
        too much for, too pricey/expensive/steep/rich/dear/far, too much ./!/COMMA,
        so we/i ordered/sang/sat/drank/swam/picnicked"""
    MADE_DO = """found a/an/one/some, settled for, made do, cheaper, went with/for, opted, rather, got one,
        instead, took the"""
    SPARED = """was/is/were/it's free, for free, watched/looked/waved/admired from,
        from below/outside/afar/here, we're/i'm members, i'm a member, on principle, have principles"""
    ON_OFFER = """there was/were/is/are, there's, talk of, can/could be, you can/could/get/pay, learned,
        learnt, discovered, found out, realised, realized, option, optional, upgrade"""
    ACCEPTED = """paid, took it/that/him/them, bought it/them/one, booked it, went for it, did it, anyway,
        anyways, worth it/every, said yes, caved, gave in, agreed, coughed up, no choice, handed it over,
        accepted, gave it to him/her/them, and got it, took the offer/deal/room/ride, paid up, swallowed it,
        sucked it up, so be it, we/i bit, ponied up, forked it over, paid both/for, but i/we did ./!/COMMA,
        which i/we bought/booked/got"""
    TREATED = """comped, on the house/company, his/her/their treat, treated me/us,
        picked up the tab/bill/check/cheque, wouldn't let me/us, company card, with/on points/miles,
        covered by, on him/her/them, not mine, not my money/cost/expense, footed, a gift, gift card,
        didn't/not cost me/us, not me, cost me/us nothing, nothing from me/us, didn't cost,
        as a present/gift/treat, birthday present, wouldn't hear/take, on work, work/company pays/covers,
        billed to, not out of my, not my pocket, prepaid by, courtesy of, a present,
        his/her/their own money/pocket, his/her/their business/problem, was on my/his/her/dad/mom/mum,
        took me/us to dinner/lunch,
        conference/company/work/employer/client/insurance covered/paid/covers/pays,
        company's account/card/dime, company account, covered under, work/company/client is/will/reimburses,
        reimbursing, got in free, free with my/our, for free with, free from/with, included in/with my/our,
        on the client/firm/boss, face value"""

    ENJOYED = """delicious, tasty, a blast, great/good fun, so much fun, hit the spot, a bargain, a steal,
        every penny/cent, a highlight, the highlight"""

    # Money came back, or came off.
    REFUNDED = """refund, refunds, refunded, reimbursed, rebate, cashback, cash back, credited, credit of,
        paid/gave/sent/venmoed me/us back, venmoed/zelled me/us, money/deposit back, compensation,
        got/gave it/that/them/all back, got/getting back _, repaid, got it all back,
        got every cent/penny back, they/was/were/bank reversed, sent/gave/paid/credited back, knocked back,
        back on/onto my/our/the card/account, back to my/our card/account, reversed one/it/the"""
    HELD = "deposit, refundable, bond, hold on my/our/the, _ hold"
    RETURNED = """returned, came back, took it/them back, got back, given back, released, _ back, returning,
        dropped off, fell off, lifted, come back, handed back, in full, whole lot back, sent it/them back,
        _ of it/that back"""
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
        paid/covered half, half each, between # of us, down the middle, paid/covered # ./COMMA/of"""
    OWN_SHARE = """my/our share/half/part/portion/cut/third/quarter/end/bit, _ from me, my _, i owed,
        mine was/came, _ for me, my piece, i put in, _ my share, to me, my # was/came"""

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
        can't be right"""
    REVISED = """actually, turned/turns out, in fact, really, more like _, use that, says, shows,
        receipt/statement/app/gps/watch/strava/odometer said, ended up, double - checked, consulted,
        just found/looked, looking at the, just checked, checked the/my/again/and, in truth, makes/made it _,
        in reality, truth is, or was it, well COMMA _, it/that was only, checking/rechecking the/my,
        found the receipt/stub, looking at my, hmm/er/erm COMMA _"""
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
        same thing coming/going/back/home, home/back/return was the same ./!/COMMA"""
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
    PAIR = "both, me and, and me/i/myself, couple of, my wife/husband/partner/girlfriend/boyfriend"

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
        _ remain, _ on the map, _ between us"""
    MEASURED = """elevation, altitude, height, depth, sea level, tops/topped/topping out, range, gained,
        gaining, visibility, sign, signs, signpost, stretches, spans, extends, sits, stands, rises, radius,
        wingspan, warranty, oil change, could/can see, lives, live, nearest, closest, listing, clearance,
        pace, vert, gain, sign/menu/website/tag said/says, marker, milepost, signposted,
        full route/trail/loop/path/course/circuit/length, whole route/trail/river/path/island/road,
        entire route/trail/river/path, on a charge, rated, gauge, high point, highest, brochure, ceiling,
        span, visible, good for, in sight, seen from, heard from, promised, earned, charging added,
        record is/was, shrunk, retreated, meter/gauge/dash/dashboard/display said/read/showed"""
    VERTICAL = """climbed, descended, dropped, dropping, climbing, climb, lost, losing, rose, rising, summit,
        peak, fall, falls, drop, drops, rise, rises, waterfall, tides, tide, high, top, pass, ascent, descent,
        up at/there"""
    EXPANSE = "_ of coastline/shoreline/trails/beaches/track/runs/pistes/water/tunnels, _ on it/her/them"
    EXTENT = """_ long/off/distant/offshore, _ in length, _ end to end, _ from where, _ across ./COMMA/and,
        goes/carries/continues on, runs/stretches for _"""
    AWAY = "_ away/from"
    PART = """at/by _, _ in COMMA, _ into the, _ before, _ of that/which/it/those/them/this,
        the/that/those first/last/final/middle _, _ of the way, . for _"""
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
        mates, buddies, teammates, pros"""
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
        a really, first/second/third/fourth/fifth/next/last/final day was/ran _"""
