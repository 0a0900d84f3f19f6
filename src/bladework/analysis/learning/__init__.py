"""What playouts teach about one encounter: how good a position is, and how much of a result was luck.

A table from `records` plays. A `Learner` fits an `Evaluator` to its records, and scores each with its luck
subtracted. A `Comparison` uses both to rank the answers to one question.
"""
