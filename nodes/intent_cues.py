"""The words that say what a message wants. A phrase after ^ counts only at the start of a clause."""


def _opening(phrases: str) -> str:
    return ", ".join(f"^ {phrase.strip()}" for phrase in phrases.split(","))


# Skipped at the start of a clause, so that "ok so can you please find…" opens with "find".
LEAD_INS = """so ok okay oh also and but then now just please sorry pls plz kindly hey hi hello well um
    uh btw anyway actually quick quickly lastly finally plus yo can could would will you u ya go ahead
    first next somebody someone lol haha ugh wow oops"""
# A clause that opens with some word and then one of these is an order, unless that word is no verb.
OBJECTS = "the my our this that these those me us it them all a an some off up out everyone"
NOT_VERBS = """in on at for from to with by of about after before over under around through across along
    during until since while when if because though although not no all half both such what quite only
    even still like maybe today yesterday tonight here there back up down out off into near past worth
    than saw met made found lost left felt kept hit came gave slept woke won sat stood forgot thought
    heard knew said sold brought broke fell grew wore drank built sent became began set put cut cost
    misunderstood love hate miss hope wish guess ignore led"""
# "How much was it?" asks for the totals, and "how much snow?" does not.
AFTER_HOW_MUCH = (
    "did|do|does|was|is|were|are|have|has|am|i|we|that|it|this|all|in|altogether|for|and|over|under|money|cash"
    "|ground|dollars|bucks|euros|pounds|quid|yen|pesos|rupees|rand|baht|francs|kroner|won|of"
)

CUES = {
    # --- The form of a clause.
    "question": _opening(
        "what, whats, whos, whens, wheres, why, how, hows, am i, did i, did we, have i, have we"
    ),
    # These ask only at the start of a sentence, or in one that ends with a question mark.
    "maybe_question": _opening(
        """who, when, where, which, is, are, does, do, should, any, anything, was it, was there,
        were there, has, did the, did my, did you, did anyone, will the, will it, can i"""
    ),
    "not_question": _opening(
        """when i, when we, when the, when it, when you, when he, when she, when they, when my, where i,
        where we, where the, where they, which was, which we, which i, which made, who was, who had"""
    ),
    "wish": """any idea, trying to, ^ something, id love, i would love, dont let me, dont forget,
        make sure, if possible, would be great, would be nice, i have to, lets, can you, can u,
        could you, could u, would you, will you, please, pls, plz, i need, we need, also need, ^ need,
        needs to, i want, id like, i would like, wondering, wonder, curious, let me know, lmk, tell me,
        show me, give me, get me, gimme, help me, looking for, ^ somewhere, ^ anywhere, no idea,
        no clue, cant remember, cant find, not sure what, not sure when, not sure how, not sure where,
        ^ i forget, wed like, wed love, to know, if you could, if you can""",
    # Verbs that only a tool can carry out, even on the totals: "post the totals to the club chat".
    "errand": _opening(
        """find, search, look up, look for, google, check if, check whether, see if, see whether, see what,
        email, e mail, mail, text, message, dm, ping, slack, send, forward, post, tweet, call, notify,
        reply, share, save, export, store, append, upload, download, print, submit, write down, jot, note,
        make a note, remember, remind, open, read, fetch, book, reserve, order, buy, pay, venmo, transfer,
        cancel, schedule, set, delete, move, update, play, plot, chart, graph, convert, verify, let, put,
        attach, invite, nudge, run this, run that, log this, log that, log it, log my, log todays, log the,
        file this, file it, record this, record it, ring the, ring my"""
    ),
    # Orders that words alone carry out.
    "answering": _opening(
        """need, add, sum, total, tally, tot, reckon, crunch, count, give, tell me, ask me, teach me, show,
        do, work, figure, calculate, itemize, itemise, break, wrap, confirm, double check, check my,
        check the, get me, gimme, run the, help, let me, let us, hit me, make, keep, use, find the total,
        combine, put them together, put these together, put it together, put that together, put it all"""
    ),
    # Their past is spelt as their imperative is.
    "same_past": _opening("put, set, let, cut, read, hit, split"),
    "elsewhere": _opening("who, whos, when, whens, where, wheres, why, which, is it, will it, is there"),
    "work_out": _opening("calculate, compute, determine, work out, figure out, solve, split"),
    "elliptical": """^ what about, ^ how about, ^ what if, ^ same, ^ again, ^ instead, ^ make it,
        ^ make that, ^ shorter, ^ longer, ^ another, ^ one more, ^ try again, ^ more, ^ less, ^ do it,
        ^ do that, ^ do the same, ^ the other, ^ the first, ^ the second, ^ the last, ^ that one,
        ^ which one, ^ yes, ^ yeah, ^ yep, ^ sure, ^ in, ^ for, ^ tomorrow, i meant, instead, that in,
        it in""",
    # --- What ties a message to the world as it is now.
    "ahead": """tomorrow, tomorrows, tmrw, next, upcoming, later, soon, right now, at the moment, currently,
        latest, current, these days, nearest, closest, nearby, near me, cheapest, going rate, todays rate,
        exchange rate, forecast, from here, around here, in here, umbrella, should i wear, should i bring,
        should i pack, should i buy, should i sell, should i leave, reviews, reviewed, rated, deals,
        in stock, on sale, restaurants, hotels, flights, things to do, showtimes""",
    "timely": """today, todays, tonight, now, yet, still, again, already, yesterday, last night,
        overnight, this morning, this afternoon, this evening, this week, weekend, this month,
        this year, recent, recently, lately, monday, tuesday, wednesday, thursday, friday, saturday,
        sunday, outside, unread, online, is my, isnt my, did my, does my, wont my, closed, open,
        trending""",
    # A condition, a worry, a plan or hearsay.
    "unsettled": """if, whether, unless, in case, depends, worried, worry, nervous, anxious about,
        afraid, concerned, hope, hoping, hopefully, fingers crossed, supposed to, meant to, due,
        going to, gonna, planning, thinking of, heading, want to, wants to, apparently, heard, says,
        they say, out of, low on, stuck, lost, missed, forgot, forgetting, i left, broken, failed, late""",
    # A question inside a statement.
    "unknown": """forget when, forget what, forget where, know when, know what, know where, know if,
        know whether, knew when, knew what, knew where, knew if, remember when, remember where, what time,
        ^ is she, ^ is he, ^ is it, ^ are they, ^ any, never got, never came, never arrived,
        never heard back""",
    # Things that a tool fetches or changes.
    "outside": """weather, forecast, rain, snow, traffic, news, headlines, price, prices, stock, stocks,
        shares, market, markets, bitcoin, score, scores, tracking, package, parcel, flight, directions,
        calendar, schedule, appointment, reminder, alarm, timer, inbox, email, emails, drafts, messages,
        folder, file, files, doc, document, pdf, csv, excel, spreadsheet, notes, list, desktop, downloads,
        attached, attachment, repo, github, jira, slack, notion, database, website, web, wikipedia, reddit,
        account, balance, chart, from now on, i prefer, home currency, raining, snowing, meeting, meetings,
        delivery, invoice, battery, wifi, server, playlist, my order, my train, my bus, get to the,
        get from, sheet, mail, unread, issue, issues, ticket, pr, pull request, commits, thread, channel,
        voicemail""",
    # --- What words alone can answer.
    # Work on a text that the message holds.
    "edit": """proofread, proof read, rewrite, re write, reword, rephrase, paraphrase, shorten, tighten,
        polish, translate, translation, simplify, ^ edit, ^ fix, ^ correct, ^ improve, ^ expand, ^ trim,
        clean up, tidy, grammar, grammatically, typos, spelling, punctuation, turn this, turn these,
        turn that, bullet points, bullets, sound, sounds, tone, sentiment, wording, plain english,
        more formal, more polite, more casual, feedback on, critique, this paragraph, this passage,
        this text, traduce, corrige, reescribe, traduis, reformule, übersetze, korrigiere, traduci, traduza,
        переведи, ^ punch up, way to say, make this, make it, make that, make my, put this in,
        put this into, how do you say, how do i say, how would you say, say that, come across, ^ soften,
        ^ sharpen, ^ punctuate, ^ capitalize, ^ capitalise, ^ alphabetize, ^ alphabetise,
        alphabetical order, ^ revise, ^ refine, ^ rework, ^ recast, ^ lengthen, ^ abridge, ^ reformat,
        ^ spell, ^ dumb, ^ spice, ^ jazz, ^ lighten, ^ smooth, active voice, passive voice, past tense,
        present tense, first person, third person, title case, less formal, friendlier, politer, nicer,
        punchier, snappier, too blunt, too harsh, too formal, too wordy, read well, read ok, read okay,
        grammatical, wordy, phrasing, jargon, this line, this quote, this phrase, this headline, politely,
        in french, in spanish, in german, in italian, in portuguese, in japanese, in chinese, in mandarin,
        in korean, in latin, this sentence, ^ shorter""",
    "summary": """summarize, summarise, ^ summary, a summary, summary of, summarizing, tldr, tl dr, gist,
        key points, main point, main idea, takeaway, condense, boil, sum this up in, in a nutshell,
        in one sentence, to one sentence, in two sentences, short version, ^ resume este, ^ resume esto,
        resumen, résume, zusammenfassung, fasse, riassumi, resuma, main points, takeaways, the plot of""",
    "compose": """icebreakers, metaphors, in a sentence, act as, quiz me, poem, haiku, limerick, sonnet,
        story, joke, jokes, pun, puns, riddle, lyrics, song about, rap, toast, speech, caption, slogan,
        tagline, motto, names for, name for, name ideas, title for, titles for, brainstorm, ideas for,
        synonym, synonyms, antonym, word for, rhymes, rhyme, journal entry, diary entry, recap, write up,
        writeup, blog post, postcard, paragraph, blurb, bio, cover letter, pep talk, roleplay, pretend,
        metaphor, ^ write, ^ draft, ^ compose, ^ describe, ^ imagine, ^ invent, ^ come up with, ^ make up,
        help me write, help me word, help me say, icebreaker, poema, poème, gedicht, poesia, chiste, blague,
        witz, slogans, taglines, captions, adjectives, essay, ^ outline, i name, subject line, theme for,
        headline for, nickname, nicknames, team name, name my, role play, ^ roast, roast me, ^ argue,
        ^ defend, ^ persuade, convince me, ^ narrate, ^ finish this, ^ compliment, motivate me, knock knock,
        twenty questions, 20 questions, two truths, lets pretend, you be, ^ be my, tongue twister, acrostic,
        verse, chorus, ballad, ode, eulogy, vows, fable, fairy tale, monologue, dialogue, analogy, anagram,
        one liner, pickup line, comeback, excuse for, an apology, affirmation, mnemonic, writing prompt,
        gift ideas, conversation starter, conversation starters, questions to ask, another word, antonyms,
        poems, haikus, riddles, stories, continue this, continue the story, play a game, trivia question,
        surprise me, talk like, like a pirate, say something, a title, help me think""",
    # Questions whose answers do not change.
    "musing": """^ why, ^ explain, eli5, ^ define, ^ how does, ^ how do, ^ how did, ^ how can i,
        ^ how should, ^ how would you, ^ what is a, ^ what is an, ^ whats a, ^ whats an, ^ what does a,
        ^ what causes, ^ what makes, ^ who wrote, ^ who painted, ^ who invented, ^ who discovered,
        ^ who was, capital of, mean, meaning, stand for, difference between, idea behind, in theory,
        in general, plain words, simple terms, understand, teach me, pros, tips, advice, way to,
        what should i say, is it rude, is it ok, is it okay, is it wrong, is it bad, is it better,
        instead of, substitute, fun fact, ^ what are good, ^ what are some, ^ whats a good, ^ what happens,
        ^ what would happen, ^ how come, ^ how would, ^ how is a, ^ how to, ^ is a, ^ is an,
        ^ which is better, ^ is it ever, ^ is it true, ^ is it normal, ^ is it possible, ^ is it worth,
        tell me something, interesting fact, your take, doing wrong, do you make of, swapped for, swap for,
        origin of, the point of, meant by, definition, plural of, opposite of, pronounce, pronounced,
        ^ any suggestions, what should i name, for beginners, in plain terms, like im five, like im 5,
        should i learn, should i tell, should i ask, should i say, should i feel, should i apologize,
        should i apologise, the saying, the expression, the idiom, the phrase, the word""",
    "chat": """hi, hello, hey, hiya, howdy, yo, sup, thanks, thank you, thx, ty, cheers, good morning,
        ^ morning, good night, goodnight, good evening, good afternoon, bye, goodbye, see you, see ya, lol,
        lmao, haha, hahaha, hehe, ugh, wow, yay, hmm, meh, omg, sorry, never mind, nevermind, nvm, ok, okay,
        cool, nice, great, awesome, perfect, got it, no worries, hola, bonjour, gracias, merci, danke, ciao,
        brb, testing, buenos días, buenas noches, salut, bonsoir, hallo, guten morgen, grazie, obrigado,
        obrigada, olá, oops, whoops, wrong chat, ignore that, thats all, makes sense, fair enough,
        no problem, good to know, aw, aww, oof, yikes, phew, hooray, woohoo, congrats, happy birthday,
        happy new year, merry christmas, привет, спасибо, 你好, 谢谢, こんにちは, ありがとう""",
    # Questions that are small talk all the same.
    "personal": """how are you, how are u, how r u, hows it going, hows your, how was your, whats up,
        how you doing, how have you been, who are you, what are you, are you a, are you an, are you there,
        are you real, your name, your favorite, your favourite, your opinion, do you think, do you ever,
        do you like, do you feel, do you believe, would you rather, ^ what a, guess what, you know what,
        am i overreacting, am i wrong, is it weird, is that weird, why do i, why am i, wish me luck,
        cheer me up, to vent, can you believe, isnt it, ^ right, you know, who made you, cómo estás,
        qué tal, ça va, wie gehts, wie geht es, come stai, tudo bem, как дела, venting, dear diary,
        talk soon, talk later, talk tomorrow, send help, hope you, whatever it is you, how about you,
        and you, do you dream, do you have a, do you get, can you feel, you ever, are you conscious,
        are you alive, are you human, are you ok, are you sure""",
    "feeling": """feel, feels, feeling, felt, love, hate, miss, like, enjoy, think, thinking, wish, happy,
        sad, glad, proud, excited, tired, exhausted, bored, lonely, angry, annoyed, stressed, grateful,
        calm, funny, weird, lovely, beautiful, favorite, favourite, honestly, finally, always, never,
        sometimes, used to, life, day, youre, ^ you, the best, the worst, best day, worst day""",
    # Thinking aloud, whatever about.
    "reverie": """always, used to, i miss, makes me, make me, reminds me, takes me back, lol, haha, lmao,
        daydreaming, daydream, my two cents, i feel, someday, nostalgic, sentimental, as a kid, when i was,
        growing up, oddly, the smell of, the sound of, i love, i hate, there is nothing,
        theres nothing like, theres something about, funny how, ^ if money, ^ if only, i wish, dear diary,
        i respect, i keep thinking, i think about, one day i, cant sleep, should be illegal,
        nobody tells you, if i had a""",
    # --- Trips, and what only looks like one.
    "own": "i, im, ive, id, my, me, we, our, us, weve, wed",
    # Spending or travel that happened.
    "told": """spent, paid, bought, drove, driven, walked, hiked, biked, cycled, rode, ran, flew, took,
        went, sailed, paddled, kayaked, swam, jogged, pedaled, pedalled, rowed, skied, traveled,
        travelled, covered, logged, did, got, had, was, were, came to, charged, tipped, rented, hired,
        stayed, grabbed, ate, dropped, set me back, set us back, filled, finished, completed, wandered,
        strolled, trekked, caught, handed, blew, ended up, refunded, climbed, cost me, cost us,
        picked up, hauled, carried, left, gasté, gastamos, pagué, pagamos, caminé, caminamos, costó,
        payé, dépensé, coûté, marché, bezahlt, ausgegeben, gekostet, gefahren, speso, pagato, gastei,
        paguei""",
    "totals": """what did i, what did we, what did it, what am i, that makes, that make, costs, tot, total,
        totals, sum, add up, adds up, added up, tally, altogether, all together, all in, all up, all told,
        in all, overall, come to, comes to, came to, the damage, spend, spent, spending, how far, mileage,
        the numbers, my numbers, the math, my math, the maths, budget, outlay, out of pocket, set me back,
        set us back, cost me, cost us, run me, run us, am i out, are we out, am i down, breakdown, itemize,
        itemise, expenses, distance, that right, this right, that correct, i right, broke, net, damage,
        cost, how bad, how long was, ground, money, end up, i stand, we stand, we up to, i up to, we at,
        i at, blow, burn, final, figure, count, over or under, reimbursed, claim, owed, bill, figures,
        we land, leave me, leave us, ^ add it, ^ add that, ^ add this, add them, add these, add those,
        add em, add everything, add the, come out to, need it, need this, need them, ^ combine, together,
        summed, totaled, totalled, tallied, my maths, my sums, my number, ^ numbers, ^ reckon up, in for,
        how much went, how much driving, how much walking, how much today, how much so far, bottom line,
        looking at, one number, my wallet, ^ math""",
    "measure": "miles, km, kms, kilometers, kilometres, meters, metres, ks",
    # Figures worked out from a ledger's totals.
    "further": """average, per person, per head, per mile, per km, per day, per gallon, per night,
        apiece, my share, each of us, each owe, each pay, owe, owes, split, percent, percentage, mpg,
        calories, pace, co2, steps""",
    # Figures that are no total at all.
    "other_figure": """is left, was left, have left, left over, remain, remains, remaining, still have,
        start with, from the start, much more, many more, much less, much farther, much further,
        much longer, how fast, speed, profit, i save, we save, the difference, much change, my change,
        do i have, did i have, do we have, did we have, did i make, did we make, i earn, we earn, collected,
        raised, is it now, how old, how tall, how wide, before the, original, originally, are left,
        is missing, are missing, cost now, of the others, still need, still owe, much cheaper, is cheaper,
        was cheaper, our change, the change, in change, the balance, my balance, our balance, far under,
        far over, much under, much over, odometer read, odometer show, get back, how heavy, what fraction,
        what percent, what percentage, much extra, unspent, each one, price of the, did each, does each""",
    "textbook": "how much, how many, how long, how far, find the, what is, what was, what will",
    # A sum that is posed, or money that is yet to be spent.
    "supposed": """to the pound, to the dollar, to the euro, ^ suppose, ^ say, ^ assume, assuming, if i,
        if we, if he, if she, if they, if each, interest, compounded, compounding, apr, mortgage,
        invest, salary, how much will, how much would, what will, what would, how long will,
        how long would, how many more, profit, sells, buys, earns, thinking of, thinking about, want to,
        going to, ill be, im making, im buying, am i spending,
        costs, charges, pays, spends, runs, walks, drives, travels, rides, makes,
        gets, needs, wants, uses, ^ if, ^ you, planning, budgeting""",
    "rate": "each, apiece, percent",
    "third_person": "he, she, they, them, his, her, their",
    "others": "^ he, ^ she, ^ his, ^ her, ^ hes, ^ shes",
    # One amount is given by way of another.
    "puzzle": """twice as, times as, half as, twice the, twice that, times the, times that, thrice,
        double the, half of, half the price, half the cost, half the distance,
        third of, quarter of, fifth of, eighth of, tenth of, ratio,
        times a week, days a week, every day for,
        sharing equally, shared equally, share equally, toward a, towards a""",
    "comparison": """more than, less than, fewer than, farther, further than, longer, shorter, the rest,
        fewer, remaining, remainder, half the, each day, every day, every week, than the""",
    "limit": """under, within, below, at most, max, up to, less than, no more than, or less, budget, id,
        i would, wish, if only""",
    "calculation": """calculate, compute, work out, figure out, solve, how much, how many,
        how long will, how long would, how long does, percent, percentage, interest, compounded,
        compound, average, mean of, median, square root, sqrt, plus, minus, times, divided, multiplied,
        multiply, divide, convert, split, tip, monthly payment, what will i have, probability, sum of,
        factorial, area of, volume of, bmi, mpg, per person, owe, apr""",
    "foreign": """un, una, por, para, que, qué, en el, en la, de la, une, dans, je, avec, moins, und,
        ich, ist, ein, eine, für, nicht, mir, unter, che, sotto, não, uma, het, een""",
}
