"""The words that every reader of plain questions shares."""

# A message with no digit is read only if it has one of these.
SUBJECTS = """many time clocks clock dst daylight offset timezone date day days ahead behind hours utc gmt
    half third quarter dozen hundred thousand million zero one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty
    sixty seventy eighty ninety thirds quarters noon midnight midday convert timestamp epoch unix"""

OPENERS = (
    "hey there|hey|hi|hello|yo|ok|okay|so|um+|uh+|hmm+|ugh|sorry|btw|please|pls|plz|kindly|just|surefoot"
    "|(?:a )?(?:quick|dumb|silly|random|stupid|math|simple)(?: math)? (?:question|q|1(?=[,:]))|quick math"
    "|real quick|quickly|quick|question|sanity check|out of curiosity|curious|remind me(?=,? (?:what|how))"
    "|(?:can|could|would|will) (?:you|u|someone)|(?:do you|does anyone|anyone) know|any idea|help me"
    "|i (?:need|want|would like) to know|i'd like to know|i (?:was|am) wondering|i wonder|i forget|tell me"
)
CLOSERS = (
    "please|pls|plz|thanks|thank you|thx|ty|cheers|(?<!that )(?<!is )(?<!time )for me|exactly|roughly|approx"
    "|approximately|real quick|lol|again"
)

# Words that change no question.
FILLER = """what whats is are was were would will be does do did the a an that this it its i me my we our us
    you please pls exactly roughly approximately approx about so and then just there calculate compute work
    figure out find give tell need know get equal equals come comes to in as of how much ="""

# Unknown words may set the scene. These may not: they ask for something, or alter the figure.
LOADED = """what how why when where who which whether can could should please remind email send text message
    save book schedule write translate explain remember add tell search find look call set put convert you
    each every per apiece twice double doubled doubles triple tripled thrice halved halves times both pair
    pairs couple few several dozen more less fewer extra another other others again same back return round
    plus minus except but not no never don't didn't isn't wasn't doesn't left rest remaining remainder
    than daily weekly monthly yearly hourly annual annually week weeks month months year years days nights
    half equal equally split divided share shared cut lose loses lost gain gains gained total combined
    together altogether laps lap and or also then if unless until square squared cubic cubed radius
    diameter perimeter area scale imperial uk british metric nautical troy dry australian cent cents
    interest profit free coupon fee shipping delivery change owes gave gives second third gold silver
    repeatedly wrong missed incorrect failed absent"""

STATEMENT_OPENERS = """the a an my our his her their this that it its i we he she they there we've
    recipe oven forecast speed preheat bake heat roast cook simmer"""
STATEMENT_VERBS = "are were will say said weigh have had cost hit got came went grew rose fell ran"
