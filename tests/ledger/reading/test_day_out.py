"""One day out, told many ways: $55, $32, $20 and $30, with legs of 5.5, 1.5 and 2.3 miles."""

from decimal import Decimal

import pytest

from surefoot.ledger import read_ledger

TELLINGS = """
We drove 5.5 miles to a Cubs game, and tickets were $55. Then we drove 1.5 miles to the Art Institute, where
admission was $32. The aquarium was $20. We ended the day 2.3 miles away at Lou Malnati's, where a deep dish
pizza set us back $30.

I went to a ball game 5.5 miles from home and spent $55. The art museum was 1.5 miles away and cost $32. Next
came the aquarium, 2.3 miles from there, for $20. Dinner was a $30 pizza.

The ballpark is 5.5 miles from our house, so we drove. Tickets cost $55. After a 1.5-mile drive we paid $32 at
the museum. Another 2.3 miles took us to the aquarium ($20), and we finished with pizza for $30.

Today I attended a baseball game, which cost $55 and was 5.5 miles from my home. I then visited the art
museum, which was 1.5 miles away, for $32. Afterwards I traveled 2.3 miles to the aquarium and paid $20.
Finally, I enjoyed a pizza for $30.

Ball game $55 (5.5 mi), museum $32 (1.5 mi), aquarium $20 (2.3 mi), pizza $30

- Ball game: $55, 5.5 miles from home /
- Art museum: $32, 1.5 miles away /
- Aquarium: $20, another 2.3 miles /
- Pizza: $30

went to the game (55 bucks), drove 5.5 miles to get there. then 1.5 miles to the museum, $32. then 2.3 mi
to the aquarium, $20. pizza after was $30

My day started with a 5.5 mile drive to the stadium, where I bought a ticket for $55. From there, it was a 1.5
mile drive to the museum, with an entry fee of $32. I continued 2.3 miles to the aquarium, spending $20 on
admission, and wrapped up the day with a delicious pizza that cost $30.

We spent $55 on the ball game, $32 on the museum, $20 on the aquarium and $30 on pizza. The drives were 5.5,
1.5 and 2.3 miles.

I drove five and a half miles to the game and paid fifty-five dollars, a mile and a half to the museum for
thirty-two dollars, and 2.3 miles to the aquarium for twenty dollars. Pizza was thirty dollars.

First stop was the ballpark, 5.5 miles away, where seats ran us $55. Second stop, 1.5 miles on, was the art
museum at $32. Third was the aquarium, 2.3 miles further, at $20. We split a $30 pizza.

I had a wonderful day! I caught a ball game for $55 after driving 5.5 miles. Later, I explored the art museum,
located 1.5 miles from the stadium, for $32. The aquarium, just 2.3 miles away, cost me $20. I treated myself
to a $30 pizza. How much did I spend and how far did I travel?

The game was $55 and the drive there was 5.5 miles. The museum was $32, a 1.5-mile hop. The aquarium was $20
and 2.3 miles down the road. Pizza came to $30.

We drove 5.5 miles to the game. It cost $55. We drove 1.5 miles to the museum. It cost $32. We drove 2.3 miles
to the aquarium. It cost $20. We ate pizza. It cost $30.

Yesterday my friend and I headed to Wrigley Field, about 5.5 miles from my apartment. The tickets were $55.
Afterward we made our way to the museum, 1.5 miles away, and paid $32 for admission. We then drove
2.3 miles to the aquarium, where entry was $20, before grabbing a $30 pizza.

After paying $55 for the ball game, which was a 5.5-mile drive, we went to the museum 1.5 miles away ($32),
then the aquarium 2.3 miles from the museum ($20), and had pizza ($30).

Home to ballpark 5.5 miles, ballpark to museum 1.5 miles, museum to aquarium 2.3 miles. Game 55 dollars,
museum 32 dollars, aquarium 20 dollars, pizza 30 dollars.

I visited three places. The stadium was 5.5 miles away and the ticket was $55. The museum was 1.5 miles from
the stadium and the ticket was $32. The aquarium was 2.3 miles from the museum and the ticket was $20. I also
spent $30 on pizza.

It took a 5.5 mile drive and $55 to see the game. The museum added 1.5 miles and $32. The aquarium added 2.3
miles and $20. Pizza added $30.

We kicked off the morning at a ball game, costing $55, then journeyed 5.5 miles to an art museum with a $32
entry fee. A short 1.5 mile ride brought us to the aquarium, which charged $20. To finish, we ventured 2.3
miles to a pizzeria, where our meal totaled $30.

Last Saturday I took my son to a ball game. Tickets were $55 for both of us. We drove 5.5 miles to the art
museum and spent $32, then 1.5 miles to the aquarium and spent $20, then 2.3 miles for a $30 pizza.

Game: $55 / Drive: 5.5 miles / Museum: $32 / Drive: 1.5 miles / Aquarium: $20 / Drive: 2.3 miles / Pizza: $30

I went to a baseball game and the ticket cost me $55. The next stop, an art museum 5.5 miles away, had a $32
admission fee. Then I went to the aquarium, 1.5 miles from the museum; the ticket there was $20. Finally I
drove 2.3 miles and ordered a pizza for $30.

We saw a ball game for $55, toured a museum 5.5 miles away for $32, and stopped by an aquarium 1.5 miles
from that for $20. Dinner was 2.3 miles away: pizza, $30.

Our outing covered 5.5 miles to the game ($55), 1.5 miles to the museum ($32) and 2.3 miles to the aquarium
($20), with a $30 pizza at the end. Please write a recap for my journal.

Yesterday was great. We drove 5.5 miles to the ballpark and watched the game, tickets were $55. The art museum
is 1.5 miles from there, and admission is $32. Then 2.3 miles to the aquarium for $20. Pizza for dinner, $30.

I had an amazing day in Chicago! First, I drove 5.5 miles to Wrigley Field to catch a Cubs game, which cost me
$55. Afterwards, I headed 1.5 miles over to the Art Institute, where the entrance fee was $32. Next up was the
Shedd Aquarium, a 2.3 mile drive, with tickets priced at $20. I capped off the night with a $30 deep-dish
pizza. Can you total my costs and distance and write a recap for my journal?

I drive 5.5 miles to the game and pay $55. I drive 1.5 miles to the museum and pay $32. I drive 2.3 miles to
the aquarium and pay $20. I buy a pizza for $30.

My expenses were a $55 ball game, a $32 museum, a $20 aquarium and a $30 pizza, with drives of 5.5, 1.5 and
2.3 miles.

Our day out: a $55 ball game, a $32 museum, a $20 aquarium and a $30 pizza, and drives of 5.5, 1.5 and 2.3
miles. Totals please, and a recap for my journal.

Started at the ballpark (5.5 miles, $55 tickets). Museum next (1.5 miles, $32 entry). Then the aquarium (2.3
miles, $20). Ended with pizza, $30.

Ball game tickets set me back $55 after a 5.5-mile drive. A quick 1.5 miles later I was at the museum, handing
over $32. It was 2.3 miles more to the aquarium, where I parted with $20, and a $30 pizza rounded off the day.

I went to the Cubs game at Wrigley, 5.5 miles from my hotel, and the ticket was 55 dollars. It was a great
game but it went long. The museum was 32 dollars and only 1.5 miles away. I loved the aquarium, which was 20
dollars, and 2.3 miles from the museum. Pizza was 30 dollars, and it was delicious.

On Saturday my wife and I drove 5.5 miles to a ball game. We paid $55 to get in. From the stadium it's 1.5
miles to the museum, where we spent $32. We finished at the aquarium, a further 2.3 miles, which cost $20, and
picked up a $30 pizza on the way home.

My family drove 5.5 miles to the ball game and spent $55. Our next stop was the museum, 1.5 miles down the
road, costing $32. The aquarium visit cost $20 and required a 2.3 mile drive. Dinner consisted of a $30 pizza.

Dear diary, what a day! The ball game ($55) was a blast, even though we lost. We drove 5.5 miles to the
museum, and $32 bought us two hours of Monet. After driving 1.5 miles we reached the aquarium, $20 well spent.
The last 2.3 miles brought us to a $30 pizza.

What a Saturday! We kicked things off with a ball game, where two seats came to $55. From there we made the
5.5-mile trip downtown to the art museum ($32 for the two of us). The aquarium was only 1.5 miles away, so we
popped in for $20. By then we were starving and drove the last 2.3 miles to Gino's for a $30 pizza. What did
we spend, how far did we go, and can you write it up for my journal?

Yesterday I explored the city. I began at the stadium, where I watched a ball game for $55. I then travelled
5.5 miles to the Museum of Art, which had an entry fee of $32. Following that, I visited the aquarium, 1.5
miles away, with a ticket price of $20. Finally, I went to a pizzeria 2.3 miles from the aquarium and had
dinner for $30.

Hi! Could you add up my day? I took in a ball game ($55), then drove 5.5 miles to see the Impressionists at
the museum ($32). A 1.5 mile drive got me to the aquarium, and it cost $20 to get in. On the way home (2.3
miles) I stopped for a $30 pizza.

We had the best day. The ball game cost $55 and our team won! We drove 5.5 miles to the museum, paid the $32
admission, and stayed for hours. Since the aquarium was just 1.5 miles further, we went there too and spent
$20. Nobody felt like cooking, so we drove 2.3 miles and shared a pizza for $30.

Trip log: left home, 5.5 miles to the ballpark. Game ticket: $55. Drove to the museum (1.5 miles). Admission:
$32. Drove to the aquarium (2.3 miles). Admission: $20. Dinner: pizza, $30.

This weekend I went to a ball game that cost $55, an art museum that cost $32, and an aquarium that cost $20.
I also had pizza which cost $30. I drove 5.5 miles to the game, 1.5 miles to the museum and 2.3 miles to the
aquarium.

First the ball game: $55 for a ticket, and a 5.5-mile drive to get there. Next the museum, which is 1.5 miles
from the stadium and cost $32. The aquarium is another 2.3 miles and cost $20. Then pizza for $30.

I started my morning with a 5.5-mile drive to the ballpark, where $55 got me a seat behind third base. After
the game I drove 1.5 miles to the art museum and happily paid $32 to wander the galleries. The aquarium, 2.3
miles down the lakefront, was a bargain at $20. I finished with a large pepperoni pizza, which came to $30
with tip.

My son and I spent $55 at the ball game, then drove 5.5 miles to the museum, where tickets ran $32. We drove
another 1.5 miles so he could see the sharks at the aquarium, which was $20. Then it was 2.3 miles to his
favorite pizza place, and dinner was $30.

The distance to the ball game was 5.5 miles and the cost was $55. The distance to the museum was 1.5 miles and
the cost was $32. The distance to the aquarium was 2.3 miles and the cost was $20. The pizza cost $30.

Took the kids out today. Ball game first, $55, about 5.5 miles from the house. Museum after that, $32, 1.5
miles. Aquarium was $20 and 2.3 miles more. Got a pizza on the way back, $30.

I purchased a ticket to a baseball game for $55 and drove 5.5 miles to the stadium. Later, I drove 1.5 miles
to a museum, where the admission price was $32. My last stop was the aquarium, which was 2.3 miles away and
had a $20 entry fee. For dinner I decided on a $30 pizza.

We went to a $55 ball game, drove 5.5 miles to a $32 museum, drove 1.5 miles to a $20 aquarium, and drove 2.3
miles for a $30 pizza.

We drove 1.5 miles to the aquarium, which cost $20. Then we drove 2.3 miles to the ball game and paid $55. The
art museum was 5.5 miles further and cost $32, and we ended the day with a $30 pizza.

We drove 5.5 miles to the ball game, where tickets came to $55. It rained, but we drove 1.5 miles to the
museum, where tickets came to $32. We drove 2.3 miles to the aquarium and paid $20. We had a $30 pizza.
"""


@pytest.mark.parametrize("telling", TELLINGS.strip().split("\n\n"))
def test_the_day_out_is_read_right_however_it_is_told(telling):
    ledger = read_ledger(telling.replace("\n", " ").replace(" / ", "\n"))
    assert (ledger.cost, ledger.distance_m) == ({"USD": 137}, Decimal("9.3") * Decimal("1609.344"))
