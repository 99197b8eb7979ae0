"""Single words that the story reader knows, as data."""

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
    including until between without instead actually now once twice past toward towards worth pp ea am pm
    itself away farther hmm er erm nothing something anything
    beside below above behind inside outside under beyond against upon afterward anyway o'clock s he's she's
    we're they're everything"""
"""Words that never name what an amount was for."""

GOODS = """abbey accommodation admission adult airbnb airfare ale apartment apple aquarium arcade aspirin
    atlas attraction b&b babysitter bacon badge bag bagel baggage baguette bait bakery ballgame bandage bar
    barbecue barber baths battery bbq bed beer berry beverage bicycle bike bill biscuit blanket bleacher boat
    book boot booze bottle bouquet bowling bracelet bratwurst bread breakfast brewery bridge brisket brunch
    buffet bunk burger burrito bus cab cabin cable cafe café cake camp campground camping campsite candle
    candy canoe cap cappuccino car carousel carwash castle cathedral cave certificate chai chairlift chalet
    charcoal charge charger charging check checked cheese cherry chicken child chili chip chocolate chowder
    churro cider cinema clam class cloakroom club coach cocktail coffee coke colectivo concert condo cone
    cookie copay copy cost cottage course cover crab cream crepe croissant cruise crêpe curry currywurst deli
    dessert diaper diesel diner dinner dog donation donut dorm doughnut drink dumpling egg empanada entrance
    entry espresso exam excursion exhibit expense fair falafel fare fee ferry festival fill fillup film fine
    firewood fish flight flower food fort fries fruit fudge fuel funicular gallery game garage garden gas
    gasoline gear gel gelati gelato gift gin gloves golf gondola goulash granola gratuity groceries grocery
    guesthouse guide gym gyro haircut hat helmet hire honey hoodie hostel hotdog hotel house hut ibuprofen ice
    inn insurance jacket jam jeep jerky jersey juice kayak kayaking kebab kennel keychain keyring kid kit
    kombucha lane lasagna latte laundromat laundry lemonade lesson license lift lighthouse lobster locker
    lodge lodging luggage lumper lunch lyft magnet map margarita marina market martini massage matinee meal
    medicine merch meter metro mezcal milkshake minibus mistake mitten mojito monastery moped motel motorbike
    movie muffin mug museum mussel nacho necklace night noodle notebook novel nugget oatmeal oil omelet
    ornament oyster pad paddleboard padlock paella palace pancake panini park parking pass pasta pastie pastry
    pasty patch peach peanut pedicab pension permit petrol pharmacy pho photo photocopy picnic pie pierogi pin
    pint pitch pizza planetarium plaster plate poncho pool popcorn popsicle porridge postage postcard poster
    prescription pretzel print program programme propane prosecco pub pudding pumpkin quilt rafting ramen
    receipt registration rental repair reservation resort restaurant restroom riad rib rickshaw ride rideshare
    roll room ropeway round rug rum ryokan sake salad sandal sandwich sashimi sauna sausage scan scarf
    schnitzel scone scoop scooter seafood seat service shake shirt shoe shop shopping show shower shrimp
    shrine shuttle sim site sitter skate ski sled slice smoothie snack snorkel soap sock soda soup souvenir
    spa spaghetti squid stamp stationery stay steak stew sticker store streetcar string subscription subway
    sundae sunglasses sunscreen supper supplies surcharge sushi sweater sweatshirt tab taco taffy takeaway
    takeout tamale tandem tank tapas tasting tax taxi tea tee temple tempura tent tequila thali theater
    theatre ticket tip tire toast toilet toll tollway tote tour tow towel toy train tram transit transport
    treat trinket trolley trout truck tube tuk tuktuk tyre uber umbrella valet van veil visa waffle waiver
    wash water wetsuit whiskey whisky wifi wine wing wrap wreath wristband yogurt zoo"""
"""Things that people pay for on a trip, in the singular."""

DEAR_GOODS = """accommodation airbnb airfare apartment b&b bunk cabin campsite car chalet condo cottage cruise
    flight guesthouse hostel hotel house inn lodge lodging marina motel pension rental repair resort riad room
    ryokan stay van"""
"""Things that may well cost many times more than anything else."""

NEEDS = """bill breakfast check diesel dinner food fuel gas groceries lunch meal petrol supper tab toll"""
"""What is paid for whatever it comes to, so that a remark on the price is no refusal."""

BELONGINGS = """backpack bike binocular boot camera coat drone hat headphone helmet jacket laptop pack phone
    ring rod sandal shoe ski sneaker sunglasses tent umbrella watch"""
"""What people bring with them, so that "my $140 boots" were bought some other day."""

CHARGES = "admission charge cover deposit entry fee fine surcharge tax toll"
"""What there is no declining: "there was a $5 fee" was paid, and "there was a $90 wine" was not."""

VAGUE_GOODS = "ticket admission entry entrance fee fare bill tab pass cost seat"
"""Labels that read better with the place before them: "zoo tickets"."""

VEHICLES = "auto boat bus cab coach colectivo ferry flight lyft metro shuttle subway taxi train tram uber van"

MODES = {
    "drive": "drove driven driving motored",
    "walk": "walked walking strolled wandered ambled trudged plodded hobbled",
    "hike": "hiked hiking trekked",
    "run": "ran running jogged",
    "ride": "rode ridden riding cycled biked pedaled pedalled",
    "swim": "swam swimming",
    "paddle": "paddled kayaked canoed",
    "row": "rowed",
    "sail": "sailed",
    "flight": "flew flown",
}
"""What a leg is called when only its verb is known."""

PLAIN_VERBS = """asks ask buy catch check eat explore feels fetch find gave get give go going help learned
    look make meet move pick reach replace see take told try use visit watch"""
"""Verbs that have no cue, or only one that a noun may have, and so would pass for names."""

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

FOREIGN = """aber auch avec avons con das dans del der des ein eine el elle est et für haben het hätte ich il
    je les los mais maar nicht niet non não nie nous och para pas pero por pour que und une una uma voor wir
    zu"""
"""Common words of other languages, whose cues this reader cannot see."""

FILLER = """receipt statement app gps map watch strava stub file notes notebook bank bit part thing things
    digits number figure price amount miles mileage distance damage day trip weekend week guy man woman lady
    time right back end way place lot honestly literally basically apparently somehow btw tho pls ugh wow haha
    ouch pair table remaining final new full privilege rest top"""
"""Words that say too little to tell one item from another."""
