"""How a query fails."""


class BadQuery(ValueError):
    """The database did not understand the query, so its schema may help."""


class NotReadOnly(ValueError):
    def __init__(self) -> None:
        super().__init__("The database is read-only: send a single SELECT.")


class TooSlow(ValueError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"The query was stopped at the limit of {seconds} seconds.")
