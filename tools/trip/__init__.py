"""The running trip: reading a story with the model, and the operations that change and query the trip."""
