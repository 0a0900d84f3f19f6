"""What playouts teach about one encounter: how good a position is, and how much of a result was luck.

A table from `records` plays. A `Judge` fits an `Evaluator` to its records, or in a `Practice` a `Network`,
and scores each with its `Luck` subtracted. A `Learner` keeps the records and the judges of one fight, and a
`Comparison` uses it to rank the answers to one question.
"""
