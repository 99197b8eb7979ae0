"""A small business made from a seed: its records, its files, and the tools that every contender gets."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

MONTHS = ["July", "August", "September", "October", "November", "December"]
CUSTOMERS = ["Acme", "Globex", "Initech", "Umbrella"]
REGIONS = ["North", "South", "East", "West"]
DESKS = ["Billing", "Returns", "Shipping", "Accounts"]

Row = dict[str, Any]


class Shop:
    def __init__(self, dice: random.Random) -> None:
        self.revenue: list[Row] = [
            {
                "month": f"2026-{at:02}",
                "revenue_usd": dice.randrange(90_000, 210_000, 50),
                "orders": dice.randint(1100, 2600),
            }
            for at in range(7, 13)
        ]
        statuses = dice.sample(["overdue"] * 3 + ["open"] * 2 + ["paid"] * 3, 8)
        self.invoices: list[Row] = [
            {
                "id": f"INV-{2040 + 7 * at}",
                "customer": customer,
                "amount_usd": dice.randint(300, 9000),
                "status": status,
            }
            for at, (customer, status) in enumerate(zip(CUSTOMERS * 2, statuses, strict=True))
        ]
        self.tickets: list[Row] = [
            {"desk": desk, "closed": count}
            for desk, count in zip(DESKS, dice.sample(range(40, 190), 4), strict=True)
        ]
        self.stock = {name: dice.randint(12, 480) for name in ("tent", "stove", "lantern")}
        self.order_cents = dice.randint(4000, 60_000)
        self.sales: list[Row] = [
            {
                "region": dice.choice(REGIONS),
                "customer": dice.choice(CUSTOMERS),
                "amount": dice.randint(20, 900),
            }
            for _ in range(40)
        ]
        self.gate_code, self.rent, self.notice, self.deposit = (
            dice.randint(*span) for span in ((1000, 9999), (900, 2900), (21, 95), (3000, 7000))
        )

    def write_files(self, folder: Path) -> None:
        rows = ["region,customer,amount", *(",".join(map(str, row.values())) for row in self.sales)]
        (folder / "sales.csv").write_text("\n".join(rows))
        (folder / "notes.txt").write_text(
            f"Feed the cat at six. The gate code is {self.gate_code}. Bins go out on Monday."
        )
        lease = f"The rent is ${self.rent} a month. The deposit is ${self.deposit}."
        lease += f" Either side may end it with {self.notice} days' notice."
        (folder / "lease.txt").write_text(lease)

    def tools(self) -> list[Callable[..., str]]:
        def get_revenue() -> str:
            """Get the revenue and the number of orders of each month."""
            return json.dumps(self.revenue)

        def list_invoices() -> str:
            """List the invoices, with their customer, amount and status."""
            return json.dumps(self.invoices)

        def ticket_stats() -> str:
            """Get how many tickets each support desk closed."""
            return json.dumps(self.tickets)

        def count_stock(product: str) -> str:
            """Count how many of a product are in stock."""
            return json.dumps(
                {"product": product, "in_stock": self.stock.get(product.lower().removesuffix("s"), 0)}
            )

        def get_order(order_id: str) -> str:
            """Get an order's status and total."""
            return json.dumps({"order_id": order_id, "status": "shipped", "total_cents": self.order_cents})

        return [get_revenue, list_invoices, ticket_stats, count_stock, get_order]
