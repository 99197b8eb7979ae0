"""The words that say what a message wants. A phrase after ^ counts only at the start of a clause."""


def _opening(phrases: str) -> str:
    return ", ".join(f"^ {phrase.strip()}" for phrase in phrases.split(","))


# Skipped at the start of a clause, so that "ok so can you please find…" opens with "find".
LEAD_INS = """so ok okay oh also and but then now just please sorry pls plz kindly hey hi hello well um
    uh btw anyway actually quick quickly lastly finally plus yo can could would will you u ya go ahead
    first next somebody someone"""
# A clause that opens with some word and then one of these is an order, unless that word is no verb.
OBJECTS = "the my our this that these those me us it them all a an some off everyone"
NOT_VERBS = """in on at for from to with by of about after before over under around through across along
    during until since while when if because though although not no all half both such what quite only
    even still like maybe today yesterday tonight here there back up down out off into near past worth
    than saw met made found lost left felt kept hit came gave slept woke won sat stood forgot thought
    heard knew said sold brought broke fell grew wore drank built sent became began set put cut cost
    misunderstood love hate miss hope wish guess ignore led quiz"""
STATING_VERBS = """is was are were am has had have been cant cannot isnt wasnt didnt doesnt will would
    could went got made saw met found lost felt came took woke feel think hate love miss"""
# "How much was it?" asks for the totals, and "how much snow?" does not.
AFTER_HOW_MUCH = (
    "did|do|does|was|is|were|are|have|has|am|i|we|that|it|this|all|in|altogether|for|and|over|under|money|cash"
    "|ground|dollars|bucks|euros|pounds|quid|yen|pesos|rupees|rand|baht|francs|kroner|won|of"
)

CUES = {
    "question": _opening(
        "what, whats, whos, whens, wheres, why, how, hows, am i, did i, did we, have i, have we"
    ),
    # These ask only at the start of a sentence, or in one that ends with a question mark.
    "maybe_question": _opening(
        """who, when, where, which, is, are, does, do, should, any, anything, was it, was there,
        were there, has"""
    ),
    "not_question": _opening(
        """when i, when we, when the, when it, when you, when he, when she, when they, when my, where i,
        where we, where the, where they, which was, which we, which i, which made, who was, who had"""
    ),
    "wish": """any idea, trying to, were out of, im out of, running low on, that for me, this for me,
        it for me, ^ something, id love, i would love, dont let me, dont forget, make sure, if any,
        if possible, if you can, would be great, would be nice, would help, i could use, i have to,
        i gotta, hoping, lets, can you, can u, could you, could u, would you, will you, please, pls,
        plz, i need, we need, also need, ^ need, i want, id like, i would like, id love to know,
        wondering, wonder, curious, let me know, lmk, tell me, show me, give me, get me, gimme, help me,
        looking for, ^ somewhere, ^ anywhere, no idea, no clue, cant remember, dont remember, cant find,
        not sure what, not sure when, not sure how, not sure where, not sure whether, want to know,
        like to know, love to know, ^ i forget, trying to find, trying to figure, needs to""",
    # Verbs that only a tool can carry out.
    "action": _opening(
        """find, search, look up, look for, look at, google, check, see if, see whether, see what,
        email, e mail, mail, text, message, dm, ping, slack, send, forward, post, tweet, call, notify,
        save, export, store, log, record, append, put it, put that, put this, put the, put a, put my,
        stick, upload, download, print, open, read, fetch, pull, grab, book, reserve, order, buy,
        cancel, schedule, reschedule, remind, set a, set an, set up a, set the, set my, remember,
        forget, note, jot, delete, remove, rename, move, copy, update, run, execute, install, plot,
        chart, graph, play, pause, track, convert, submit, share, transfer, pay, venmo, create, block,
        let, turn on, turn off, wake, navigate, drop, shoot, enter, invite, archive, recommend, add,
        make a note, take a note, tell the, ask, reply, respond, turn up, turn down, switch, start a,
        start the, stop the"""
    )
    + ", remind me, look up, add it to, add that to, add this to, add them to, write it to, write that to",
    # Actions that stay errands even when their object is the totals: "post the totals to the club chat".
    "errand": _opening(
        """write down, keep track, verify, how much is a, how much does a, how much are, email, mail,
        text, message, dm, ping, slack, send to, forward, post, tweet, notify, save, export, store,
        append, upload, print, submit, share, venmo, look up, search, find, google, set a, set an,
        check if, check whether, see if, see whether, book, remind, remember, plot, chart, graph,
        convert, make a note, take a note"""
    )
    + """, on my calendar, to my calendar, look up, it to my, that to my, total to my, in my expenses,
        it into my, send the, send them""",
    # Things that live outside the conversation.
    "outside": """my drafts, these days, going rate, write down, sheet, weather, forecast,
        rain tomorrow, going to rain, gonna rain, will it rain, will it snow, going to snow, umbrella,
        traffic, news, headlines, latest, current, currently, exchange rate, todays rate, stock price,
        stock at, stocks, share price, bitcoin, price of, prices, score, who won, tracking, package,
        parcel, flight status, delayed, on time, near me, nearby, nearest, closest, cheapest,
        directions, opening hours, still open, calendar, inbox, unread, my emails, my email, reminder,
        alarm, timer, folder, file, files, spreadsheet, my sheet, the sheet, pdf, csv, excel, my notes,
        my list, shopping list, grocery list, to do list, todo, my drive, google, my desktop, downloads,
        attached, repo, github, jira, slack, notion, database, website, online, the web, wikipedia,
        reddit, my schedule, appointment, my account, balance, my order, sunset, sunrise, air quality,
        pollen, send it, send that, send this, email it, email that, email this, save it, save that,
        save this, post it, text it, last night s game, people are saying, random, time zone, what time,
        right now, available, availability, email from, last email, from now on, i prefer,
        home currency, keep that in mind, keep in mind, my flight, this chart, the chart""",
    # Work on a text that the message holds.
    "edit": """proofread, proof read, rewrite, re write, reword, rephrase, paraphrase, shorten, tighten,
        polish, translate, translation, simplify, ^ edit, ^ fix, ^ correct, ^ improve, ^ expand, ^ trim,
        ^ cut this, ^ punch up, clean up, clean this, tidy, grammar, grammatically, typos, spelling,
        punctuation, make this, make it, make that, make my, turn this, turn these, turn that,
        put this in, put this into, bullet points, bullets, sound, sounds, tone, sentiment, wording,
        plain english, better way to say, another way to say, nicer way, more formal, more polite,
        more casual, feedback on, critique, passive voice, active voice, this sentence, this paragraph,
        this passage, this text, this review, this poem, this line, this read, how do you say,
        how do i say, how would you say, traduce, corrige, reescribe, traduis, reformule, übersetze,
        korrigiere, traduci, traduza, переведи""",
    "summary": """summarize, summarise, ^ summary, a summary, short summary, quick summary, summary of,
        summarizing, tldr, tl dr, gist, key points, main points, main point, main idea, takeaways,
        takeaway, condense, boil, sum this up in, in a nutshell, key themes, in one sentence,
        to one sentence, in two sentences, short version, ^ resume este, ^ resume esto, resumen, résume,
        zusammenfassung, fasse, riassumi, resuma""",
    "compose": """motivational, inspirational, icebreakers, metaphors, help me name,
        compare and contrast, in a sentence, act as, roast me, say that, more simply, quiz me, poem,
        haiku, limerick, sonnet, story, joke, jokes, pun, puns, riddle, lyrics, song about, rap, toast,
        speech, caption, slogan, tagline, motto, names for, name for, name ideas, title for, titles for,
        brainstorm, ideas for, theme for, synonym, synonyms, antonym, word for, rhymes, rhyme,
        journal entry, diary entry, recap, write up, writeup, blog post, postcard, paragraph, blurb,
        bio, cover letter, pep talk, roleplay, pretend, metaphor, fun fact, ^ write, ^ draft, ^ compose,
        ^ describe, ^ explain, ^ imagine, ^ invent, ^ come up with, ^ make up, help me write,
        help me word, help me say, eli5, difference between, advice, what should i say, how do i tell,
        icebreaker, compliment, poema, poème, gedicht, poesia, chiste, blague, witz""",
    # Questions that no tool would help with, unless they are timely.
    "musing": """idea behind, conceptually, stand for, in theory, in general, ^ why, ^ explain,
        ^ how does, ^ how do people, ^ how did people, mean, pros, cons, tips for, tips on, is it rude,
        is it ok, is it okay, is it wrong, is it bad, polite way, good way to, best way to say,
        instead of, substitute for, plain words, simple terms, defend your, your take, alphabetical,
        meaning of, ^ define, how do i cope, how do i get over, how can i be, how do i stop""",
    "timely": """today, todays, tonight, tomorrow, yesterday, now, this week, this weekend, this month,
        this year, last night, recent, recently, lately, new, still, is my, isnt my, did my, does my,
        wont my, down, closed, open, trending, error, stock, market, markets""",
    "chat": """talk soon, talk later, talk tomorrow, hi, hello, hey, hiya, howdy, yo, sup, thanks,
        thank you, thx, ty, cheers, good morning, ^ morning, good night, goodnight, good evening,
        good afternoon, bye, goodbye, see you, see ya, lol, lmao, haha, hahaha, hehe, ugh, wow, yay,
        hmm, meh, omg, sorry, never mind, nevermind, nvm, ok, okay, cool, nice, great, awesome, perfect,
        got it, no worries, venting, dear diary, hola, bonjour, gracias, merci, danke, ciao, brb,
        testing, send help, buenos días, buenas noches, salut, bonsoir, hallo, guten morgen, grazie,
        obrigado, obrigada, olá, привет, спасибо, 你好, 谢谢, こんにちは, ありがとう""",
    # Questions that are small talk all the same.
    "personal": """how are you, how are u, how r u, hows it going, hows your, how was your, whats up,
        how you doing, how have you been, who are you, what are you, are you a, are you an,
        are you there, are you real, are you ever, your name, your favorite, your favourite,
        your opinion, do you think, do you ever, do you like, do you dream, do you have feelings,
        do you feel, do you believe, would you rather, if you could, ^ what a, guess what,
        you know what, am i overreacting, am i wrong, am i being, is it weird, is that weird,
        is it normal to feel, why do i, why am i, wish me luck, cheer me up, to vent, can you believe,
        isnt it, ^ right, you know, who made you, cómo estás, qué tal, ça va, wie gehts, wie geht es,
        come stai, tudo bem, как дела""",
    "narration": """are, i, im, ive, id, ill, my, me, we, our, weve, you, youre, your, its, thats, it,
        this, that, he, she, they, feeling, feel, is, was, were, been, had, so, just, finally""",
    "own": "i, im, ive, id, my, me, we, our, us, weve",
    # Spending or travel that happened.
    "told": """spent, paid, bought, drove, driven, walked, hiked, biked, cycled, rode, ran, flew, took,
        went, sailed, paddled, kayaked, swam, jogged, pedaled, pedalled, rowed, skied, traveled,
        travelled, covered, logged, did, got, had, was, were, came to, charged, tipped, rented, hired,
        stayed, grabbed, ate, dropped, set me back, set us back, filled, finished, completed, wandered,
        strolled, trekked, caught, handed, blew, ended up, refunded, climbed, cost me, cost us,
        picked up, hauled, carried, left, gasté, gastamos, pagué, pagamos, caminé, caminamos, costó,
        payé, dépensé, coûté, marché, bezahlt, ausgegeben, gekostet, gefahren, speso, pagato, gastei,
        paguei""",
    "totals": """what did i, what did we, what did it, what am i, that makes, that make, bill, costs,
        tot, my figures, the figures, lay out, how many ks, add up to, total, totals, totaled, totalled,
        sum, add up, add it up, add that up, add this up, add them up, add these up, add it all,
        add everything, add those up, add em up, adds up, added up, add the, tally, tot up, altogether,
        all together, all in, all up, all told, in all, overall, come to, comes to, came to,
        come out to, the damage, spend, spent, spending, how far, mileage, the numbers, my numbers,
        the math, my math, the maths, budget, outlay, out of pocket, set me back, set us back, cost me,
        cost us, run me, run us, am i out, are we out, am i down, breakdown, itemize, itemise, expenses,
        distance, that right, this right, that correct, i right, broke, net, damage, cost, how bad,
        how long was, ground, money, end up, i stand, we stand, how i did, i do, we up to, i up to,
        we at, i at, blow, burn, final, figure, count, over or under, under budget, reimbursed, claim,
        owed, check my""",
    "measure": "miles, km, kms, kilometers, kilometres, meters, metres",
    # Orders that the totals alone carry out.
    "totalling": _opening(
        """need, confirm, add, sum, total, tally, tot, crunch, count, give, tell me, show, do, work,
        figure, calculate, itemize, itemise, break, double check, check my, check the, get me, gimme,
        run the, help, let me, let us, hit me, make, keep, find the total"""
    ),
    "statement": _opening(
        """glad, best, worst, long, good, bad, happy, i, im, ive, id, ill, my, we, our, weve, you,
        youre, your, its, thats, it, this, that, he, she, they, the, a, an, there, theres, some, no,
        not, never, today, yesterday, last, all, every, one, dear, still, almost, another, such, too,
        very, really, same, what a"""
    ),
    # Figures worked out from a ledger's totals.
    "further": """average, per person, per head, per mile, per km, per day, per gallon, per night,
        apiece, my share, each of us, each owe, each pay, owe, owes, split, percent, percentage, mpg,
        calories, pace, co2, steps""",
    # Figures that are no total at all.
    "other_figure": """is left, was left, have left, left over, remain, remains, remaining, still have,
        start with, from the start, much more, many more, much less, much farther, much further,
        much longer, how fast, speed, profit, i save, we save, the difference, much change, my change,
        cheaper, do i have, did i have, do we have, did we have, did i make, did we make, i earn,
        we earn, collected, raised, is it now, how old, how tall, how wide""",
    "textbook": "how much, how many, how long, how far, what is the total, what was the total, find the",
    # A sum that is posed, or money that is yet to be spent.
    "supposed": """to the pound, to the dollar, to the euro, ^ you buy, ^ you walk, ^ you drive,
        ^ you have, ^ if, ^ suppose, ^ say, ^ assume, assuming, if i, if we, if he, if she, if they,
        if each, interest, compounded, compounding, apr, mortgage, invest, salary, how much will,
        how much would, what will, what would, how long will, how long would, how many more, profit,
        sells, buys, earns, ^ planning, im planning, were planning, thinking of, thinking about,
        want to, going to, ill be, costs, charges, pays, spends, runs, walks, drives, travels, rides,
        makes, gets, needs, wants, uses""",
    "others": "he, she, his, her, him, they, their, hes, shes, himself, herself",
    # One amount is given by way of another.
    "puzzle": """twice as, times as, half as, twice the, twice that, times the, times that, thrice,
        double the, half of, third of, quarter of, ratio, times a week, days a week, every day for""",
    "comparison": """more than, less than, fewer than, farther, further than, longer, shorter, the rest,
        remaining, remainder, half the, each day, every day, every week, than the""",
    "wishful": "id, i would, wish, if only, someday",
    "limit": "under, within, below, at most, max, up to, less than, no more than, or less, budget",
    "work_out": _opening("calculate, compute, determine, work out, figure out, solve, split"),
    "foreign": """un, una, por, para, que, qué, en el, en la, de la, une, dans, je, avec, moins, und,
        ich, ist, ein, eine, für, nicht, mir, unter, che, sotto, não, uma, het, een""",
    "calculation": """calculate, compute, work out, figure out, solve, how much, how many,
        how long will, how long would, how long does, percent, percentage, interest, compounded,
        compound, average, mean of, median, square root, sqrt, plus, minus, times, divided, multiplied,
        multiply, divide, convert, split, tip, monthly payment, what will i have, probability, sum of,
        total, factorial, area of, volume of, bmi, mpg, per person, owe, apr""",
    "elliptical": """^ what about, ^ how about, ^ what if, ^ same, ^ again, ^ instead, ^ make it,
        ^ make that, ^ shorter, ^ longer, ^ another, ^ one more, ^ try again, ^ more, ^ less, ^ do it,
        ^ do that, ^ do the same, ^ the other, ^ the first, ^ the second, ^ the last, ^ that one,
        ^ which one, ^ yes, ^ yeah, ^ yep, ^ sure, ^ in, ^ for, ^ tomorrow, i meant, instead, that in,
        it in""",
}
