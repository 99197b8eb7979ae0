"""What a request sounds like when it needs no skill."""

GENERAL_WORDS = """
    summarise summarize summary tldr tl dr gist recap condense shorten short shorter brief briefly main key
    point rewrite rephrase reword paraphrase edit proofread polish improve fix correct tidy clean better
    write draft make turn give put get help need want like let tell show use check look read following below
    above text passage paragraph sentence line word article piece thing something one two three few quick
    quickly hi hello hey thanks thank ok okay yes good great
"""

PLAIN_REQUESTS = [
    "Summarize this text",
    "Summarise the following article in two sentences",
    "Give me the key points of this as bullets",
    "What is the gist of this email?",
    "Make this shorter",
    "Rewrite this paragraph so that it reads better",
    "Make this message sound more polite and professional",
    "Make this sound more casual and friendly",
    "Proofread this and fix the grammar and spelling",
    "Explain this in simple words",
    "Translate this into another language",
    "What is the tone of this?",
    "Write a short poem",
    "Write a short note to a friend",
    "Tell me a story or a joke",
    "Hello, how are you today?",
    "Thanks, that was helpful",
    "I had a long day at work and I feel tired",
    "Yesterday we walked to the museum, paid for tickets and had lunch",
    "On our trip we drove for miles and spent money on fuel, food and a hotel",
    "Plan me a few days in one city on a budget",
    "Add up what I spent and how far I went",
]
