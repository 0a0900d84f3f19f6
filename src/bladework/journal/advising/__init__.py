"""Analysis of a live fight: odds, advice, plans and reviews, and the process in which they run."""
