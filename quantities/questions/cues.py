"""The words that every reader of plain questions shares."""

# A message with no digit is read only if it has one of these.
SUBJECTS = """many time clocks clock dst daylight offset timezone date day days ahead behind hours utc gmt
    half third quarter dozen hundred thousand million zero one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty
    sixty seventy eighty ninety thirds quarters noon midnight midday convert timestamp epoch unix
    per fifth sixth eighth tenth"""

# Words that change no question.
FILLER = """what whats is are was were would will be does do did the a an that this it its i me my we our us
    you please pls exactly roughly approximately approx about so and then just there calculate compute work
    figure out find give tell need know get equal equals come comes to in as of how much = show want
    can could quick answer result exact precisely actually really which be"""


# Unknown words may set the scene. These may not: they ask for something, or alter the figure.
LOADED = """what how why when where who which whether can could should please remind email send text message
    save book schedule write translate explain remember add tell search find look call set put convert you
    each every per apiece twice double doubled doubles triple tripled thrice halved halves times both pair
    pairs couple few several dozen another other others again same back return round plus minus except
    not no never don't didn't isn't wasn't doesn't rest remainder days nights half equal equally split
    divided share shared cut together laps lap or also then if unless until square squared cubic cubed
    radius diameter perimeter scale imperial uk british metric nautical troy dry australian cent cents
    interest profit free coupon fee commission shipping delivery owes gave second third gold silver
    repeatedly wrong missed skipped incorrect failed absent some most part fraction and edge side circle"""
# These alter a figure that is worked out, but not one that is pointed at: "I lost 5 kg. What is that in lb?"
RELATIVE = """but more less fewer extra left remaining than daily weekly monthly yearly hourly annual
    annually week weeks month months year years lose loses lost gain gains gained total combined altogether
    change difference delta area after before ago later earlier"""

STATEMENT_OPENERS = """the a an my our his her their this that it its i we he she they there we've
    recipe oven body absolute forecast speed preheat bake heat roast cook simmer"""
STATEMENT_VERBS = """are were will say said weigh have had cost hit got came went grew rose fell ran at
    took made swam flew drove rode bought caught"""
