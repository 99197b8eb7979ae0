"""The model's reading of a story: what it is asked, and how its answer is taken. It labels; code adds up."""
