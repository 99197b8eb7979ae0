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
"""


@pytest.mark.parametrize("telling", TELLINGS.strip().split("\n\n"))
def test_the_day_out_is_read_right_and_for_certain_however_it_is_told(telling):
    ledger = read_ledger(telling.replace("\n", " ").replace(" / ", "\n"))
    assert (ledger.cost, ledger.distance_m) == ({"USD": 137}, Decimal("9.3") * Decimal("1609.344"))
    assert ledger.certain
